"""The commands for writing tasks: `clawgym new`, `certify` and `index`."""

import keyword
import os
import shlex
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import gymnasium as gym
import typer

import clawgym
from clawgym import catalog
from clawgym.cli.listing import Patterns
from clawgym.errors import UsageError

if TYPE_CHECKING:
    from clawgym.certify import Failure

_STARTER = Path(__file__).parent / "starter"
_STARTER_ID = "Starter/orders-001"


def certify(
    patterns: Patterns = None,
    seeds: Annotated[int, typer.Option(min=0, help="Train instances to test, besides the eval one.")] = 20,
    sandbox: Annotated[str, typer.Option(help="auto, docker or bubblewrap.")] = "auto",
    jobs: Annotated[int, typer.Option(min=1, help="Tasks certified at once.")] = min(os.cpu_count() or 1, 8),
) -> None:
    """Prove that tasks can be solved, and that cheap tricks fail. Exits with 1 if any claim fails."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    from clawgym.certify import certify as certify_task
    from clawgym.envs.settings import Settings

    Settings.read({"sandbox": sandbox})
    ids = catalog.select(*patterns or ())
    work, specs = partial(certify_task, seeds=seeds, sandbox=sandbox), [gym.spec(task_id) for task_id in ids]
    if min(jobs, len(ids)) == 1:
        failed = _print_certificates(ids, map(work, specs))
    else:
        with ProcessPoolExecutor(min(jobs, len(ids)), get_context("spawn")) as pool:
            failed = _print_certificates(ids, pool.map(work, specs))
    print(f"{len(ids) - failed} of {len(ids)} tasks certified, on the eval instance and {seeds} train seeds.")
    if failed:
        raise typer.Exit(1)


def _print_certificates(ids: list[str], results: Iterable[list["Failure"]]) -> int:
    from clawgym.messages import printable

    failed = 0
    for task_id, failures in zip(ids, results, strict=True):
        failed += bool(failures)
        print(f"{'FAILED' if failures else 'ok    '} {task_id}", flush=True)
        for claim, where, explanation in failures:
            print(printable(f"    {claim}, on {where}: {explanation}"), flush=True)
    return failed


def new(
    path: Annotated[Path, typer.Argument(help="A folder for a new package, or a .py file in one that you have.")],
    task_id: Annotated[str | None, typer.Option("--id", help="The task's id, such as Acme/orders-001.")] = None,
) -> None:
    """Write a working family, with a mock service of its own, to make your task from."""
    from clawgym.task import Task

    name = path.stem.replace("-", "_").lower()
    if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name) or name.startswith("_"):
        raise UsageError(f"{path.stem!r} cannot name a Python module. Start with a letter, and use no spaces.")
    task_id = Task(task_id or f"{name.title().replace('_', '')}/orders-001", "easy").id
    if task_id in catalog.modules_by_id():
        raise UsageError(f"The id {task_id} is taken. Choose another with --id.")
    family = (_STARTER / "cancel_order.py").read_text(encoding="utf-8").replace(_STARTER_ID, task_id)
    if path.suffix == ".py":
        _write(path, {path: family})
        print(f"Wrote {path}. In a package of tasks it is found at once:\n  clawgym certify {task_id}")
        return
    from importlib.util import find_spec

    if find_spec(name):
        raise UsageError(f"Python already has a module named {name}. Choose another name.")
    package = path / "src" / name
    project = (_STARTER / "pyproject.toml.in").read_text(encoding="utf-8").replace("PACKAGE", name)
    _write(path, {path / "pyproject.toml": project, package / "__init__.py": "", package / "cancel_order.py": family})
    print(f"Wrote {package / 'cancel_order.py'}.")
    sys.path.append(str(package.parent))
    clawgym.register(name)
    certify([task_id], seeds=5, jobs=1)
    folder = shlex.quote(str(path.resolve()))
    print(f"Install it, and every command sees it:\n  pip install -e {folder}\n  clawgym play {task_id}")


def _write(target: Path, files: dict[Path, str]) -> None:
    if target.exists():
        raise UsageError(f"{target} already exists.")
    try:
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise UsageError(f"{target} could not be written: {error}") from None


def index(
    package: Annotated[str, typer.Argument(help="An importable package of families.")] = catalog.BUILT_IN,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and exit with 1 if it is out of date.")
    ] = False,
) -> None:
    """Write a package's index, which makes listing quick and insists on a new revision when a task changes."""
    from clawgym.task.index import build_index

    path, text = catalog.folder_of(package) / catalog.INDEX_FILE, build_index(package)
    if not check:
        path.write_text(text, encoding="utf-8")
        print(f"Wrote {path}.")
    elif not path.exists() or path.read_text(encoding="utf-8") != text:
        print(f"{path} is out of date. Run: clawgym index {package}")
        raise typer.Exit(1)
