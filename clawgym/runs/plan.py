"""From options to runs: one manifest and one folder for each point of a sweep."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import product
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from clawgym import catalog
from clawgym.baselines import AGENT_NAMES
from clawgym.envs.settings import Settings
from clawgym.errors import UsageError, unknown
from clawgym.models import Model
from clawgym.runs.agents import MODEL_AGENT, fingerprint, is_own
from clawgym.runs.options import MODEL_SETTINGS, ModelChoice, Options
from clawgym.runs.records import Manifest
from clawgym.runs.store import DATABASE, StorageError

MAX_TRIALS = 10_000_000
MAX_RUNS = 200
FIRST_FRESH_SEED = 1_000_000_000
"""Far from the small seeds that training scripts count through."""


def plan(options: Options) -> list[Manifest]:
    tasks, seeds = choose_tasks(options), _seeds(options)
    points = list(
        product(_agents(options), _distinct(options.fault_rate) or [None], _distinct(options.max_steps) or [None])
    )
    planned = len(points) * len(tasks) * len(seeds) * options.trials
    if planned > MAX_TRIALS or len(points) > MAX_RUNS:
        raise UsageError(
            f"That makes {planned:,} trials in {len(points):,} runs. "
            f"One command takes at most {MAX_TRIALS:,} trials and {MAX_RUNS} runs."
        )
    manifests = []
    for (agent, model), fault_rate, max_steps in points:
        settings = _settings(options, fault_rate=fault_rate, max_steps=max_steps)
        name = _name(agent, model)
        if options.label:
            name = f"{options.label} {name}" if len(_agents(options)) > 1 else options.label
        name += f", faults {settings.fault_rate:g}" * (len(options.fault_rate) > 1)
        name += f", {max_steps} steps" * (len(options.max_steps) > 1)
        manifests.append(
            Manifest(
                clawgym_version=version("clawgym"),
                label=name,
                agent=agent,
                model=model,
                fingerprint=fingerprint(agent),
                settings=settings,
                tasks=tasks,
                seeds=list(seeds),
                trials=options.trials,
            )
        )
    return manifests


def choose_tasks(options: Options) -> list[catalog.Entry]:
    if not options.tasks:
        raise UsageError("Name the tasks to run, such as 'ClawEval/finance-042', or '*' for all.")

    def is_chosen(task: catalog.Entry) -> bool:
        needs = set(task.needs or ["none"])
        return (
            (not options.difficulty or task.difficulty in options.difficulty)
            and (not options.language or task.language in options.language)
            and not needs.isdisjoint(options.needs or needs)
            and needs.isdisjoint(options.without)
        )

    matching = catalog.select(*options.tasks)
    if chosen := list(filter(is_chosen, map(catalog.describe, matching))):
        return chosen
    raise UsageError(f"None of the {len(matching)} matching tasks has that difficulty, language and needs.")


def _split(options: Options) -> str:
    if options.instances and options.split == "eval":
        raise UsageError("The eval split has one instance of each task. --instances draws from the train split.")
    return options.split or ("train" if options.instances else "eval")


def _seeds(options: Options) -> range:
    first = options.seed
    if first is None:
        first = FIRST_FRESH_SEED if _split(options) == "train" else 0
    return range(first, first + (options.instances or 1))


def _agents(options: Options) -> list[tuple[str, Model | None]]:
    for agent in options.agent:
        if agent not in AGENT_NAMES and not is_own(agent):
            raise UsageError(f"{unknown('agent', agent, AGENT_NAMES)} For your own, give module:callable.")
    if not options.model:
        if not options.agent:
            raise UsageError("Say who does the tasks: --agent NAME, or --model MODEL.")
        for name in MODEL_SETTINGS:
            if getattr(options, name) not in (None, []):
                raise UsageError(f"--{name.replace('_', '-')} needs --model.")
        return [(agent, None) for agent in _distinct(options.agent)]
    for agent in set(options.agent) & set(AGENT_NAMES):
        raise UsageError(f"The agent {agent!r} uses no model. Give --agent or --model, not both.")
    shared = options.model_dump(include=set(MODEL_SETTINGS))
    models = [
        Model.chosen(choice, shared | {"reasoning_effort": effort})
        for choice, effort in product(options.model, _distinct(options.reasoning_effort) or [None])
    ]
    return list(product(_distinct(options.agent) or [MODEL_AGENT], _distinct(models)))


def _helper(choice: ModelChoice | None, api_base: str | None, flag: str) -> Model | None:
    if api_base and choice is None:
        raise UsageError(f"A server for {flag} is given, but no {flag}.")
    model = None if choice is None else Model.chosen(choice, {})
    return Model.of(dict(model) | {"api_base": api_base}) if model and api_base else model


def _settings(options: Options, **point: object) -> Settings:
    keywords = options.model_dump(include={"fault_mix", "max_calls", "sandbox"}) | point
    keywords |= {
        "split": _split(options),
        "vision": options.vision or ("pixels" if options.model else "text"),
        "judge": _helper(options.judge, options.judge_api_base, "--judge"),
        "user_model": _helper(options.user_model, options.user_api_base, "--user-model"),
    }
    return Settings.read({name: value for name, value in keywords.items() if value is not None})


def _distinct(values: Sequence[Any]) -> list[Any]:
    return [value for position, value in enumerate(values) if values.index(value) == position]


def _name(agent: str, model: Model | None) -> str:
    if model is None:
        return agent
    name = model.name if agent == MODEL_AGENT else f"{agent} with {model.name}"
    return f"{name} ({model.reasoning_effort})" if model.reasoning_effort else name


def choose_out(options: Options) -> Path:
    """`--out`, or a new folder under ./runs."""
    if options.out:
        return Path(options.out).expanduser()
    try:
        Path("runs").mkdir(exist_ok=True)
        started = datetime.now(UTC).astimezone()
        return Path("runs", Path(mkdtemp(prefix=f"{started:%Y%m%d-%H%M%S}-", dir="runs")).name)
    except OSError as error:
        raise StorageError(f"A folder under ./runs cannot be made: {error.strerror}. Give --out.") from None


def place(manifests: Sequence[Manifest], out: Path) -> dict[Path, Manifest]:
    """A folder for each run. Its name depends on that run alone, so that a sweep can grow."""
    if len(manifests) == 1 and not any(out.glob(f"*/{DATABASE}")):
        return {out: manifests[0]}
    if (out / DATABASE).exists():
        raise UsageError(f"{out} holds a single run, so it cannot hold a sweep. Choose another --out.")
    placed: dict[Path, Manifest] = {}
    for manifest in manifests:
        settings = manifest.settings
        name = _name(manifest.agent, manifest.model)
        name += f" faults {settings.fault_rate}" * bool(settings.fault_rate)
        name += f" steps {settings.max_steps}" * bool(settings.max_steps)
        folder = out / re.sub(r"[^\w.]+", "-", name.lower()).strip("-.")
        if folder in placed:
            raise UsageError(f"Two runs of this sweep would share {folder}. Run one of them with another --out.")
        placed[folder] = manifest
    return placed
