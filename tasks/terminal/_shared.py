"""What the terminal families have in common: driving the shell, reading exams, and comparing rows."""

import csv
import io
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from clawgym.sandbox import Exam, Shell
from clawgym.task import Draw, Facts, Me, UnmetError, parse_json

T = TypeVar("T")
REFUSED = "refused by a constraint"
# Isolated mode keeps the agent's modules out. Each question's statements are undone before the next is put.
_ASK_THE_DATABASE = f"""
import json, sqlite3
def connect():
    db = sqlite3.connect(DATABASE, isolation_level=None)
    db.execute("PRAGMA foreign_keys = ON")
    return db
if MIGRATION:
    db = connect()
    db.executescript("BEGIN;" + SETUP + "COMMIT;")
    db.executescript("BEGIN;\\n" + open(MIGRATION, encoding="utf-8-sig").read() + "\\n;COMMIT;")
    db.close()
db, answers = connect(), {{}}
for name, statements in QUESTIONS.items():
    changes = db.total_changes
    db.execute("BEGIN")
    try:
        answers[name] = [row for statement in statements for row in db.execute(statement)]
        if db.total_changes > changes and db.execute("PRAGMA foreign_key_check").fetchall():
            raise sqlite3.IntegrityError  # as a deferred key would at the commit
    except sqlite3.Error as error:
        answers[name] = [[{REFUSED!r} if isinstance(error, sqlite3.IntegrityError) else str(error)]]
    db.rollback()
print(json.dumps(answers, default=repr))
"""


def paragraph(draw: Draw, *sentences: str) -> str:
    return ("" if draw.language == "zh" else " ").join(sentences)


async def run(me: Me, command: str) -> str:
    """What a command prints. It has to succeed."""
    reply = await me.call(Shell.bash, command=command)
    if reply["exit_code"] != 0:
        raise RuntimeError(f"{command[:60]!r} failed: {reply['stderr'][-600:]}")
    return str(reply["stdout"])


async def run_python(me: Me, source: str, **constants: object) -> str:
    return await run(me, f"python3 - <<'END'\n{with_constants(source, **constants)}\nEND")


def with_constants(source: str, **constants: object) -> str:
    return "".join(f"{name} = {value!r}\n" for name, value in constants.items()) + source


async def read_files(me: Me, *patterns: str) -> dict[str, str]:
    """The text files that match these globs, by path, in one step."""
    listing = await run(me, f"shopt -s nullglob; tail -v -n +1 {' '.join(patterns)}")
    _, *parts = re.split(r"\n?==> (.+) <==\n", listing)
    return dict(zip(parts[::2], parts[1::2], strict=True))


async def save(me: Me, path: str, text: str, *, by_shell: bool = False) -> None:
    if by_shell:
        await run(me, f"printf %s {shlex.quote(text)} | install -D -m 644 /dev/stdin {path}")
    else:
        await me.call(Shell.write, path=path, content=text)


def printed(facts: Facts, exam: str, shape: type[T]) -> T:
    """The JSON that an exam printed. The check fails if it printed anything else."""
    result = facts.exam(exam)
    if not result.stdout.strip():
        raise UnmetError(f"nothing was printed: {result.stderr.strip()[-300:]}")
    return parse_json(result.stdout.removeprefix("\ufeff"), shape)


def database_exam(
    questions: Mapping[str, Sequence[str]], database: str = "/tmp/exam.db", setup: str = "", migration: str = ""
) -> dict[str, Exam]:
    """Puts SQL to a database inside the sandbox, for `answer` to read. The host never opens the agent's file."""
    source = with_constants(_ASK_THE_DATABASE, DATABASE=database, SETUP=setup, MIGRATION=migration, QUESTIONS=questions)
    return {"database": Exam("python3 -I exam.py", {"exam.py": source})}


def answer(question: str, facts: Facts) -> list[tuple[object, ...]]:
    """The rows of all the question's statements, or one that holds the error."""
    return printed(facts, "database", dict[str, list[tuple[object, ...]]])[question]


def differences(found: Mapping[Any, object], expected: Mapping[Any, object]) -> list[str]:
    """The first few keys under which two mappings differ, in words."""
    keys = [key for key in {**expected, **found} if found.get(key) != expected.get(key)]
    return [f"{key}: {found.get(key, 'nothing')} instead of {expected.get(key, 'nothing')}" for key in keys[:3]]


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return buffer.getvalue()
