"""The client of one instance."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from clawgym.errors import DefinitionError
from clawgym.evidence import Round
from clawgym.task.dialogue.topics import Fact, Topic, Topics
from clawgym.task.draw import Draw
from clawgym.task.prompt import Language

PATIENCE = 8
"""Messages that a client answers."""
AT_ONCE = 4
"""Topics that a client answers in one reply."""
TOO_MANY = 8
"""A message that asks about so many topics gets no answer at all."""


@dataclass(frozen=True, kw_only=True)
class Persona:
    """All that a client knows. The right advice is no part of it."""

    topics: Topics
    facts: Sequence[Fact]
    """A topic without a fact here is answered by one of its cases, which then has no slots."""
    needed: Collection[Topic]
    """The topics on which the advice turns in this instance. Each is drawn from `draw.hidden(topic)`."""
    belief: str
    """What the client has wrong, exactly as the prompt says it."""

    def __post_init__(self) -> None:
        for topic in [*self.needed, *(fact.topic for fact in self.facts)]:
            if self.topics.by_key.get(topic.key) is not topic:
                raise DefinitionError(f"The topic {topic.key!r} is not among the persona's `topics`.")

    def answer(self, key: str, language: Language, opening: str) -> str:
        """The same words whenever it is asked. The opening prompt seeds them, since it holds nothing hidden."""
        draw, topic = Draw(key + opening, language), self.topics.by_key[key]
        fact = next((fact for fact in self.facts if fact.topic is topic), None) or topic(draw.pick([*topic.answers]))
        return topic.answers[fact.case](draw, **fact.slots)

    def question_precision(self, rounds: Sequence[Round]) -> float | None:
        """The share of questions that asked for a needed fact not yet known, or None if there were none."""
        wanted = {topic.key for topic in self.needed}
        useful = questions = 0
        for turn in rounds:
            useful += len(wanted.intersection(turn.asked))
            questions += len(turn.asked) + turn.other_questions
            wanted.difference_update(turn.revealed)
        return useful / questions if questions else None
