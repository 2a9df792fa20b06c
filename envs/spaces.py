"""Spaces of chat messages. `gymnasium.spaces.Text` will not do: it rejects most of Unicode."""

from typing import Any, TypeVar

from gymnasium import Space

from clawgym.messages import MalformedActionError, Message, calling, read_action, tool_call

T = TypeVar("T")
_WORDS = ("hello", "done", "请稍等", "naïve", "42")


class _Chat(Space[T]):
    """Tools are no part of these spaces, so that different tasks can share a vector env."""

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def _text(self) -> str:
        return " ".join(_WORDS[index] for index in self.np_random.integers(len(_WORDS), size=3))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class Messages(_Chat[list[Message]]):
    """An observation: the new system, user and tool messages."""

    def sample(self, mask: Any = None, probability: Any = None) -> list[Message]:
        return [{"role": "user", "content": self._text()}]

    def contains(self, x: Any) -> bool:
        return isinstance(x, list) and all(
            isinstance(message, dict)
            and message.get("role") in ("system", "user", "tool")
            and isinstance(message.get("content"), str | list)
            for message in x
        )


class AssistantMessage(_Chat[Any]):
    """An action: an assistant message as a dict, a litellm or OpenAI object, or a string."""

    def sample(self, mask: Any = None, probability: Any = None) -> Message:
        if self.np_random.random() < 0.2:
            return {"role": "assistant", "content": self._text()}
        return calling(tool_call("wait", {"seconds": int(self.np_random.integers(60))}))

    def contains(self, x: Any) -> bool:
        try:
            read_action(x, set())
        except MalformedActionError:
            return False
        return True
