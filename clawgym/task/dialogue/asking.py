"""How a solver interviews the default client."""

from decimal import Decimal

from clawgym.task.dialogue.persona import AT_ONCE
from clawgym.task.dialogue.topics import Topic
from clawgym.task.solver import Me


class Told(dict[str, str]):
    """The slots of the client's answers, and under the key of a topic with cases, its case."""

    def number(self, slot: str) -> Decimal:
        return Decimal(self[slot].replace(",", ""))


async def ask(me: Me, *topics: Topic, wording: int = 0) -> Told:
    """Ask about these topics, in as few messages as the client allows. `wording` picks the example question."""
    told = Told()
    for start in range(0, len(topics), AT_ONCE):
        batch = topics[start : start + AT_ONCE]
        examples = [topic.examples[me.task.language] for topic in batch]
        reply = await me.say("\n".join(f"- {questions[wording % len(questions)]}" for questions in examples))
        for topic in batch:
            cases = [case for case, phrase in topic.answers.items() if phrase.is_in(reply)]
            if len(cases) != 1:
                raise LookupError(f"{len(cases)} answers on {topic.key!r}, not one, are in {reply!r}")
            told.update(topic.answers[cases[0]].read(reply))
            if cases[0]:
                told[topic.key] = cases[0]
    return told
