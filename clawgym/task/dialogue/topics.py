"""What a client can be asked about, and what they answer."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from clawgym.errors import DefinitionError, unknown
from clawgym.task.phrase import Phrase

if TYPE_CHECKING:
    from clawgym.task.dialogue.listener import Listener


class Topic:
    """One thing to ask about.

    Args:
        description: What is asked, in neutral English that hints at no answer.
        cues: What a question about it contains, in both languages. Commas separate cues, `+` joins words that
            have to occur together, `/` separates alternatives, and `~name` is a class of `words.CLASSES`.
        hints: Any other words that such a question may have, with spaces between. They are weaker than cues.
        en, zh: Example questions. Solvers ask them, and the default client learns from their words.
        says: The answer, or one answer for each case.
    """

    def __init__(
        self,
        key: str,
        description: str,
        *,
        cues: str,
        hints: str = "",
        en: Sequence[str],
        zh: Sequence[str],
        says: Phrase | Mapping[str, Phrase],
    ) -> None:
        if not en or not zh or isinstance(en, str) or isinstance(zh, str):
            raise DefinitionError(f"The topic {key!r} needs a list of example questions in each language.")
        self.key, self.description, self.cues, self.hints = key, description, cues, hints
        self.examples = {"en": en, "zh": zh}
        self.answers = {"": says} if isinstance(says, Phrase) else says

    def __call__(self, case: str = "", /, **slots: object) -> "Fact":
        """What is so in one instance."""
        if case not in self.answers:
            raise DefinitionError(unknown(f"case of the topic {self.key!r}:", case, self.answers))
        return Fact(self, case, slots)

    def __repr__(self) -> str:
        return self.key


class Fact(NamedTuple):
    topic: Topic
    case: str
    slots: Mapping[str, object]


class Topics:
    """All of a family's topics. `unknown` holds cues for nearby matters, of which the client knows nothing."""

    def __init__(self, *topics: Topic, unknown: str = "") -> None:
        self.by_key = {topic.key: topic for topic in topics}
        self.unknown = unknown
        if len(self.by_key) != len(topics):
            raise DefinitionError("Two topics have the same key.")

    @cached_property
    def listener(self) -> "Listener":
        from clawgym.task.dialogue.listener import Listener

        return Listener(self)
