"""Finds the agent that a run names, and takes the fingerprint of its code."""

import ast
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from clawgym.baselines import Agent, make_agent
from clawgym.baselines.model_agent import ModelAgent
from clawgym.errors import UsageError, unknown

MODEL_AGENT = "model"
_PROMPT = "clawgym.task.prompt"
_MODEL_CODE = ("clawgym.baselines.model_agent",)
_SCRIPTED_CODE = ("clawgym.baselines.guessing", "clawgym.baselines.probes", "clawgym.baselines.scripted")


def is_own(name: str) -> bool:
    return ":" in name


@cache
def find_agent(name: str) -> Callable[..., Agent]:
    """What makes the agent for one episode, from `(info)`, or from `(client, info)` if the run has a model."""
    if name == MODEL_AGENT:
        return ModelAgent
    if not is_own(name):
        return partial(make_agent, name)
    module, _, attribute = name.partition(":")
    if not all(map(str.isidentifier, f"{module}.{attribute}".split("."))) or module.endswith(".py"):
        raise UsageError(f"{name!r} should be an import path, such as my_agent:make for ./my_agent.py.")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        import_module(module)  # any other error is in the user's code, and shows its traceback
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise
        raise UsageError(f"The module {module} is neither installed nor in {Path.cwd()}.") from None
    try:
        factory: Any = resolve_name(name)
    except AttributeError:
        raise UsageError(unknown(f"name in {module}:", attribute, vars(sys.modules[module]))) from None
    if not callable(factory):
        raise UsageError(f"{name} should be a function or a class.")
    return factory  # type: ignore[no-any-return]


@cache
def fingerprint(name: str) -> str:
    """A hash of the agent's code and of clawgym's system prompt. Comments and line endings do not enter."""
    find_agent(name)
    modules = () if is_own(name) else _MODEL_CODE if name == MODEL_AGENT else _SCRIPTED_CODE
    files = {_file_of(module) for module in (_PROMPT, *modules)}
    if is_own(name):
        files |= _own_files(name.partition(":")[0])
    digests = sorted(sha256(_content(file)).digest() for file in files)
    return sha256(b"".join(digests)).hexdigest()[:16]


def _file_of(module: str) -> Path:
    file = import_module(module).__file__
    if file is None:
        raise UsageError(f"{module} is a folder. Name the module in it that holds the agent.")
    return Path(file)


def _content(file: Path) -> bytes:
    content = file.read_bytes()
    if file.suffix == ".py":
        return ast.unparse(ast.parse(content)).encode(errors="backslashreplace")
    return content.replace(b"\r\n", b"\n")


def _own_files(module: str) -> set[Path]:
    """The module, those of the same project that it imports, and the prompt files that they name."""
    first = _file_of(module)
    root = first.parents[module.count(".") + (first.stem == "__init__")]
    # Beside an installed package lie other people's libraries.
    project = root / module.partition(".")[0] if root.name.endswith("-packages") else root
    found: set[Path] = set()
    waiting = [first]
    while waiting:
        if (file := waiting.pop()) in found:
            continue
        found.add(file)
        for node in ast.walk(ast.parse(file.read_bytes())) if file.suffix == ".py" else ():
            named = [*_imported(node, file, root), *_prompts(node, file, root)]
            waiting += [path for path in named if path.is_relative_to(project) and path.is_file()]
    return found


def _imported(node: ast.AST, file: Path, root: Path) -> Iterator[Path]:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return
    for alias in node.names:
        path, name = root, alias.name
        if isinstance(node, ast.ImportFrom):
            path = file.parents[node.level - 1] if 0 < node.level <= len(file.parents) else root
            name = f"{node.module}.{name}" if node.module else name
            yield path / "__init__.py"
        for part in name.split(".") if path != root or name.partition(".")[0] != "clawgym" else ():
            path /= part
            yield from (path / "__init__.py", path.with_name(f"{part}.py"))


def _prompts(node: ast.AST, file: Path, root: Path) -> Iterator[Path]:
    text = node.value if isinstance(node, ast.Constant) else None
    if isinstance(text, str) and "prompt" in text.lower() and text.isprintable() and len(text.encode()) < 200:
        for path in (file.parent / text, root / text):
            yield from (found for found in (path, *path.glob("**/[!.]*")) if found.suffix != ".pyc")
