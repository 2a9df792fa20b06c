"""What to run: the flags of `clawgym run`, which are also the keys of its config file."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from clawgym.baselines import AGENT_NAMES
from clawgym.errors import UsageError, unknown
from clawgym.task.family import Difficulty
from clawgym.task.prompt import Language

MAX_CONFIG_BYTES = 1_000_000


def _as_list(given: object) -> object:
    return list(given) if isinstance(given, list | tuple) else [given]


def _running_cluster(address: str) -> str:
    # Given "local", Ray would start a cluster of its own.
    if not re.fullmatch(r"auto|[^/\s]+:\d+", address):
        raise ValueError("it takes the HOST:PORT of a running cluster's head, or 'auto'")
    return address


T = TypeVar("T")
Several = Annotated[list[T], BeforeValidator(_as_list)]
Need = Literal["none", "shell", "vision", "video", "browser", "judge", "user_model", "web"]
ModelChoice = str | dict[str, Any]
"""A name, or the fields of a `clawgym.models.Model`."""


class Options(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False, strict=True):
    """`Settings` and `Model` check the values that they are handed. Several values for a run make a sweep."""

    tasks: Several[str] = []
    difficulty: Several[Difficulty] = []
    language: Several[Language] = []
    needs: Several[Need] = []
    without: Several[Need] = []

    trials: Annotated[int, Field(ge=1, le=1_000_000)] = 3
    instances: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    seed: Annotated[int, Field(ge=0, le=2**62)] | None = None

    agent: Several[str] = []
    model: Several[ModelChoice] = []
    api_base: str | None = None
    api_key_env: str | None = None
    temperature: float | None = None
    top_p: float | None = None
    max_tokens: int | None = None
    reasoning_effort: Several[str] = []
    prices: dict[str, float] | None = None

    split: str | None = None
    fault_rate: Several[float] = []
    fault_mix: dict[str, float] | None = None
    max_steps: Several[int] = []
    max_calls: int | None = None
    vision: str | None = None
    sandbox: str | None = None
    judge: ModelChoice | None = None
    judge_api_base: str | None = None
    user_model: ModelChoice | None = None
    user_api_base: str | None = None

    out: str | None = None
    label: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    concurrency: Annotated[int, Field(ge=1, le=1024)] | None = None
    retries: Annotated[int, Field(ge=0, le=20)] = 2
    max_cost: Annotated[float, Field(gt=0)] | None = None
    ray: Annotated[str, AfterValidator(_running_cluster)] | None = None

    @classmethod
    def read(cls, flags: Mapping[str, Any], config: Path | None = None) -> Self:
        """The config file's settings, and over them the flags that were given."""
        given = {name: value for name, value in flags.items() if value not in (None, [], ())}
        base = cls._checked(read_config(config), f"{config}: ") if config else cls()
        chosen = dict(base)
        # A built-in agent and a model exclude each other, so a flag for one displaces the other.
        if "model" in given:
            chosen["agent"] = [agent for agent in base.agent if agent not in AGENT_NAMES]
        if "agent" in given and set(given["agent"]) <= set(AGENT_NAMES):
            chosen |= {name: cls.model_fields[name].default for name in ("model", *MODEL_SETTINGS)}
        # A flag also beats what the file says inside one model.
        chosen["model"] = [_without(model, given.keys() & MODEL_SETTINGS) for model in chosen["model"]]
        return cls._checked(chosen | given, "")

    @classmethod
    def _checked(cls, values: Mapping[str, Any], place: str) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
        name = problem["loc"][0]
        if name not in cls.model_fields:
            raise UsageError(place + unknown("key", name, cls.model_fields))
        raise UsageError(f"{place}{name}: {problem['msg'].removeprefix('Value error, ')}.")


MODEL_SETTINGS = ("api_base", "api_key_env", "temperature", "top_p", "max_tokens", "reasoning_effort", "prices")


def _without(model: ModelChoice, names: set[str]) -> ModelChoice:
    return model if isinstance(model, str) else {name: model[name] for name in model if name not in names}


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if (name := _plain_key(str(key.value))) in seen:
                raise UsageError(f"line {key.start_mark.line + 1}: the key {key.value!r} is there twice.")
            seen.add(name)
        return super().construct_mapping(node, deep)


def _plain_key(key: str) -> str:
    return key.replace("-", "_")


def read_config(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_CONFIG_BYTES + 1)
        if len(content) > MAX_CONFIG_BYTES:
            raise UsageError(f"a config file can hold at most {MAX_CONFIG_BYTES:,} bytes.")
        settings = yaml.load(content, _Loader)
    except yaml.MarkedYAMLError as error:
        # The error's own text quotes the line, which could hold a key.
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise UsageError(f"{path}: {line}{error.problem}.") from None
    except yaml.reader.ReaderError:
        raise UsageError(f"{path} is not plain text in UTF-8. Save it as that.") from None
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    if not isinstance(settings, dict):
        raise UsageError(f"{path} should hold settings, one a line, such as `trials: 3`.")
    return {_plain_key(str(key)): value for key, value in settings.items()}
