"""A sound dialogue family, broken in one way at a time."""

from dataclasses import replace

from clawgym.services.knowledge import Article, Knowledge
from clawgym.task import Task, outcome
from clawgym.task.dialogue import Topic, Topics
from clawgym.tasks.advice import capacity_planning as sound

ORIGINAL = sound.FAMILY.tasks[0]


def slot(instance, name):
    return next(fact.slots[name] for fact in instance.client.facts if name in fact.slots)


def with_client(instance, **changes):
    instance.client = replace(instance.client, **changes)


def prompt_tells(draw, instance):
    instance.prompt += f" We peak at about {round(slot(instance, 'busiest'), -3)}."


def world_tells(draw, instance):
    note = Article(id="KB-1", title="Note", updated=instance.now.date(), body=f"Type {slot(instance, 'size')}.")
    instance.services = [Knowledge(articles=[*instance.services[0].articles.all(), note])]


def not_hidden(draw, instance):
    with_client(instance, needed=[*instance.client.needed, sound.AVERAGE])


def needless(draw, instance):
    with_client(instance, needed=[*instance.client.needed, sound.ZONES])


def undeclared(draw, instance):
    with_client(instance, needed=[topic for topic in instance.client.needed if topic is not sound.GROWTH])


def nothing_needed(draw, instance):
    with_client(instance, needed=[])


def guessable(draw, instance):
    first, *rest = instance.checks
    instance.checks = [outcome("filed", first.basis, lambda facts: first.found(facts) > 0, weight=20), first, *rest]


def few_topics(draw, instance):
    kept = [*instance.client.needed, sound.AVERAGE]
    with_client(instance, topics=Topics(*kept), facts=[fact for fact in instance.client.facts if fact.topic in kept])


def silent_belief(draw, instance):
    instance.prompt = instance.prompt.replace(instance.client.belief, "")


def true_belief(draw, instance):
    facts = [fact for fact in instance.client.facts if fact.topic is not sound.AVERAGE]
    with_client(instance, facts=[*facts, sound.AVERAGE(average=slot(instance, "busiest"))])


RIVAL = Topic(
    "rival", "Rivals", cues="rival", en=["What is your budget?"], zh=["有对手吗？"], says=sound.BUDGET.answers
)
MUDDLED = Topics(*sound.TOPICS.by_key.values(), RIVAL)


def muddled_cues(draw, instance):
    with_client(instance, topics=MUDDLED)


def pictured(draw, instance):
    """A hidden value that is no topic, as one in a picture would be."""
    instance.prompt += f" See figure {draw.hidden('figure').integer(1, 999)}."


DEFECTS = [prompt_tells, world_tells, not_hidden, needless, undeclared, nothing_needed, guessable, few_topics]
DEFECTS += [silent_belief, true_belief, muddled_cues, pictured]
ID_OF = {defect.__name__: f"Toy/advice-{number:03}" for number, defect in enumerate(DEFECTS)}


def build(draw, task):
    instance = sound.build(draw, task)
    DEFECTS[int(task.id[-3:])](draw, instance)
    return instance


FAMILY = replace(
    sound.FAMILY, build=build, tasks=[Task(id_, "easy", variant=ORIGINAL.variant) for id_ in ID_OF.values()]
)
