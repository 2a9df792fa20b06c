"""An agent of your own: a model with extra instructions. Run it from this folder.

clawgym run 'ClawEval/*' --agent own_agent:CarefulAgent --model anthropic/claude-sonnet-4-5
"""

from typing import Any

from clawgym.baselines.model_agent import ModelAgent
from clawgym.messages import Message
from clawgym.models import Client

ADVICE = "Look before you write: read the policy that applies, and check that the job is not already done."


class CarefulAgent:
    """Made once for each episode, from the client of `--model` and the reset info."""

    def __init__(self, client: Client, info: dict[str, Any]) -> None:
        self.model = ModelAgent(client, info)

    def __call__(self, observation: list[Message]) -> Message:
        """Answer the new messages with an assistant message."""
        return self.model([advised(message) for message in observation])


def advised(message: Message) -> Message:
    return message | {"content": f"{message['content']}\n{ADVICE}"} if message["role"] == "system" else message
