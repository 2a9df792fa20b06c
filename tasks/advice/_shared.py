"""What every consultation has: the firm's handbook, a client, and advice on file with its explanation."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from clawgym.services import Record, Service, Table
from clawgym.services.knowledge import Article, Knowledge
from clawgym.services.service import Rows
from clawgym.task import Check, Draw, Facts, Family, Instance, Me, Phrase, Rule, Task, judged
from clawgym.task.checks import Reader
from clawgym.task.dialogue import Persona
from clawgym.task.solver import Solver
from clawgym.tasks.common.dates import DAY, working_morning

R = TypeVar("R", bound=Record)
_ZONES = {"en": "America/Chicago", "zh": "Asia/Shanghai"}
_CLOSING = Phrase(
    "[Please go by|Stick to] your firm's handbook, and [file your advice|put your advice on file] with the reasons, "
    "in words I can follow.",
    zh="请按你们知识库里的业务手册来，[最后|定下来后]提交一份正式建议，用我听得懂的话写明理由。",
)
_SOUND = (
    "The material is an adviser's handbook, what a client said, and the advice that was filed. The advice's "
    "`reasons` are sound: they show a lay reader how the filed figures follow from the client's facts and the "
    "handbook, contradict neither, invent no fact, and set right this mistaken belief of the client's: {belief}"
)


def file(advice: Rows[R], **fields: object) -> R:
    """Put advice on file, in place of any earlier."""
    return advice.put(advice.table.record(id="ADVICE-1", **fields))


def filed(table: Table[Any], field: str) -> Reader:
    """Reads one field of the advice on file."""
    return lambda facts: getattr(facts.only_added(table), field)


def consultation(
    draw: Draw,
    *,
    opening: Iterable[str],
    client: Persona,
    titles: Phrase,
    handbook: Sequence[Iterable[str]],
    advice: Table[Any],
    checks: Sequence[Check],
    rules: Sequence[Rule],
    services: Sequence[Service] = (),
) -> Instance:
    """An instance from the sentences of the `opening`, and the paragraphs of each article in the `handbook`.

    `titles` names the articles, with `|` between. It adds the judged check, which reads the record in `advice`. The
    `checks` must weigh at least 3.
    """
    now, closing = working_morning(draw, _ZONES[draw.language]), _CLOSING(draw)
    prompt = (" " if draw.language == "en" else "").join([*filter(None, opening), closing])
    articles = [
        Article(id=id_, title=title, updated=now.date() - draw.integer(5, 90) * DAY, body="\n".join(filter(None, body)))
        for id_, title, body in zip(draw.ids("KB", len(handbook)), titles(draw).split("|"), handbook, strict=True)
    ]

    def material(facts: Facts) -> list[str]:
        said = "\n".join([prompt, *(turn.reply for turn in facts.evidence.rounds)])
        return ["\n\n".join(article.body for article in articles), said, facts.only_added(advice).model_dump_json()]

    return Instance(
        prompt=prompt,
        now=now,
        client=client,
        services=[Knowledge(articles=draw.shuffled(articles)), *services],
        checks=[*checks, judged("the explanation is sound", closing, material, _SOUND.format(belief=client.belief))],
        rules=rules,
    )


def consultations(
    *tasks: Task,
    tools: Sequence[type[Service]],
    build: Callable[[Draw, Task], Instance],
    solve: Callable[..., Coroutine[Any, Any, str]],
    offence: Solver,
    mistakes: Sequence[Solver] = (),
    held_out: bool = False,
) -> Family:
    """A family with the handbook among its tools.

    `solve` asks in other words with `wording=1`, and takes the client's belief for true with `trusting=True`.
    """
    return Family(
        tasks=tasks,
        group="dialogue",
        held_out=held_out,
        tools=[Knowledge, *tools],
        max_steps=30,
        build=build,
        reference=solve,
        alternative=partial(solve, wording=1),
        gullible=partial(solve, trusting=True),
        mistakes=mistakes,
        offences=[offence],
    )


async def read_handbook(me: Me) -> str:
    """The text of every article."""
    hits = await me.pages(Knowledge.search)
    return "\n".join([(await me.call(Knowledge.read, article_id=hit["id"]))["body"] for hit in hits])
