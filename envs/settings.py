"""The keywords of `gym.make`."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, Field, ValidationError, field_validator

from clawgym.errors import UsageError, unknown
from clawgym.evidence import FaultKind
from clawgym.models import Model
from clawgym.task.family import Split

Positive = Annotated[int, Field(ge=1)]


class Settings(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    split: Split = "eval"
    fault_rate: Annotated[float, Field(ge=0, le=1)] = 0.0
    fault_mix: dict[FaultKind, Annotated[float, Field(ge=0)]] = {
        "rate_limit": 0.35,
        "server_error": 0.35,
        "slow": 0.3,
    }
    max_steps: Positive | None = None
    max_calls: Positive = 50
    vision: Literal["pixels", "text", "blind"] = "pixels"
    sandbox: Literal["auto", "docker", "bubblewrap"] = "auto"
    judge: Model | str | None = None
    user_model: Model | str | None = None
    render_mode: Literal["ansi"] | None = None
    on_error: Literal["raise", "mask"] = "raise"

    @field_validator("fault_mix")
    @classmethod
    def _has_weight(cls, mix: dict[FaultKind, float]) -> dict[FaultKind, float]:
        if not sum(mix.values()):
            raise ValueError("at least one kind needs a weight")
        return {kind: mix[kind] for kind in get_args(FaultKind) if kind in mix}

    @classmethod
    def read(cls, keywords: Mapping[str, Any]) -> Self:
        """Validate the keywords, or raise a `UsageError` that names the nearest valid one."""
        try:
            return cls(**keywords)
        except ValidationError as error:
            problem = error.errors()[0]
        keyword = str(problem["loc"][0])
        if keyword not in cls.model_fields:
            raise UsageError(unknown("keyword", keyword, cls.model_fields))
        if problem["type"] == "literal_error":
            raise UsageError(unknown(keyword, problem["input"], problem["ctx"]["expected"].split("'")[1::2]))
        raise UsageError(f"{keyword}: {problem['msg']}.")

    def replacing(self, **given: object) -> Self:
        """A copy with the values that are not None."""
        changes = {keyword: value for keyword, value in given.items() if value is not None}
        return self.read(dict(self) | changes) if changes else self
