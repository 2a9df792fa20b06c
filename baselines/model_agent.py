"""A language model as the agent."""

import re
from collections.abc import Mapping
from typing import Any

from clawgym.messages import MalformedActionError, Message, read_action
from clawgym.models import Client, ContextOverflowError, RejectedError

_ROOM_FOR_THE_REPLY = re.compile(r"max_(\w+_)?tokens|in the completion")


class ModelAgent:
    """A callable from observation to action, good for the episode whose reset gave this `info`."""

    def __init__(self, client: Client, info: Mapping[str, Any]) -> None:
        self.client = client
        self.tools = info["tools"]
        self.messages: list[Message] = []
        self._call_ids: set[str] = set()

    def __call__(self, observation: list[Message]) -> Message:
        try:
            reply = self.client.complete([*self.messages, *observation], self.tools)
        except ContextOverflowError as overflow:
            if not self.messages and _ROOM_FOR_THE_REPLY.search(str(overflow)):
                raise RejectedError(f"Lower max_tokens: it leaves no room for the first prompt. {overflow}") from None
            raise
        # The history holds the env's repaired message. The env gets the raw one, to say what was wrong with it.
        try:
            sendable, _ = read_action(reply, self._call_ids)
        except MalformedActionError:
            sendable = {"role": "assistant", "content": "(unreadable message)"}
        self.messages += [*observation, sendable]
        return reply
