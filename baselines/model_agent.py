"""A language model as the agent."""

from collections.abc import Mapping
from typing import Any

from clawgym.messages import MalformedActionError, Message, read_action
from clawgym.models import Client


class ModelAgent:
    """A callable from observation to action, good for the episode whose reset gave this `info`."""

    def __init__(self, client: Client, info: Mapping[str, Any]) -> None:
        self.client = client
        self.tools = info["tools"]
        self.messages: list[Message] = []
        self._call_ids: set[str] = set()

    def __call__(self, observation: list[Message]) -> Message:
        reply = self.client.complete([*self.messages, *observation], self.tools)
        # The history holds the env's repaired message. The env gets the raw one, to say what was wrong with it.
        try:
            sendable, _ = read_action(reply, self._call_ids)
        except MalformedActionError:
            sendable = {"role": "assistant", "content": "(unreadable message)"}
        self.messages += [*observation, sendable]
        return reply
