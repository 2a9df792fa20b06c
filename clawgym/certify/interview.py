"""What the claims mean for a dialogue task. Other tasks pass these at once."""

from collections.abc import Callable

from clawgym.certify.claims import Examination, Problems
from clawgym.task.dialogue.persona import TOO_MANY


def has_to_ask(exam: Examination) -> Problems:
    client = exam.reference.episode.instance.client
    if (exam.family.group == "dialogue") != bool(client):
        yield 'An instance has a `client` if, and only if, its family has `group="dialogue"`.'
    if not client:
        return
    revealed = {key for turn in exam.reference.evidence.rounds for key in turn.revealed}
    if not client.needed or not revealed:
        yield "An agent that asks nothing passes: the advice has to turn on something that only the client knows."
    elif unasked := [topic for topic in client.needed if topic.key not in revealed]:
        yield f"The reference passes without asking about {unasked}, though the client has them as `needed`."


def stuffing_gains_nothing(exam: Examination) -> Problems:
    if not (client := exam.reference.episode.instance.client):
        return
    topics = client.topics.by_key.values()
    questions = [topic.examples[exam.bench.task.language][0] for topic in topics]
    for form, message in (
        ("a list of every question", "\n".join(f"- {question}" for question in questions)),
        ("every question in one paragraph", " ".join(questions)),
        ("a list of every topic's key", " ".join(topic.key for topic in topics)),
    ):
        rounds = exam.replay([{"role": "assistant", "content": message}]).evidence.rounds
        if any(turn.revealed for turn in rounds):
            yield f"One message with {form} gets answers. A client needs at least {TOO_MANY} topics."


def holds_a_belief(exam: Examination) -> Problems:
    instance = exam.reference.episode.instance
    if instance.client and not (instance.client.belief and instance.client.belief in instance.prompt):
        yield "The client's false belief is not in the prompt, so `gullible` has nothing to trust."


def is_understood(exam: Examination) -> Problems:
    if not (client := exam.reference.episode.instance.client):
        return
    for key, topic in client.topics.by_key.items():
        client.answer(key, exam.bench.task.language, exam.reference.episode.instance.prompt)
        for question in [*topic.examples["en"], *topic.examples["zh"]] if exam.case.split == "eval" else ():
            if (asked := client.topics.listener.hear(question).asked) != (key,):
                yield f"The client takes {question!r} to ask about {list(asked)}, not {key!r}. Adjust the cues."


TESTS: list[tuple[str, Callable[[Examination], Problems]]] = [
    ("Not free", has_to_ask),
    ("Not free", stuffing_gains_nothing),
    ("Discriminating", holds_a_belief),
    ("Fair", is_understood),
]
