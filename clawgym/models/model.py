"""Which model to call, and how."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError, field_validator, model_validator

from clawgym.errors import UsageError, unknown
from clawgym.models.failures import KEY_SHAPED

Price = Annotated[float, Field(ge=0)]
_CONFIG = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, hide_input_in_errors=True, defer_build=True)
_SECRET_NAME = re.compile(
    r"(api|access|subscription).?key|secret|password|credential|authorization|cookie"
    r"|(ad|api|auth|access|hf|session).?token$|^(x-(.*-)?)?(auth|key|token)$",
    re.I,
)
_NAME_THE_VARIABLE = "put the key in an environment variable, and give that variable's name as api_key_env"
# These would change the conversation, add a retry layer, swap the model or drop a setting.
_RESERVED = {
    *("model", "messages", "tools", "n", "stream", "base_url", "custom_llm_provider", "mock_response"),
    *("timeout", "num_retries", "max_retries", "fallbacks", "context_window_fallback_dict", "caching"),
    *("drop_params", "additional_drop_params", "ssl_verify", "metadata"),
}


class Prices(BaseModel):
    """US dollars for a million tokens."""

    model_config = _CONFIG

    input: Price
    output: Price
    cached: Price | None = None
    """For input read from the provider's cache. The default is the input price."""


class Model(BaseModel):
    """A model and its settings. It never holds a key, so it can be stored and shown."""

    model_config = _CONFIG

    name: Annotated[str, Field(min_length=1)]
    """A litellm name such as `anthropic/claude-sonnet-4-5`, or the name that the server at `api_base` uses."""
    api_base: str | None = None
    api_key_env: str | None = None
    """The environment variable with the key. By default the provider's own, and none for a bare server."""
    temperature: Annotated[float, Field(ge=0)] | None = None
    top_p: Annotated[float, Field(gt=0, le=1)] | None = None
    seed: int | None = None
    max_tokens: Annotated[int, Field(ge=1)] | None = None
    reasoning_effort: str | None = None
    extra: dict[str, JsonValue] = {}
    """More parameters for the provider, such as `top_k`."""
    prices: Prices | None = None
    timeout_s: Annotated[float, Field(gt=0)] = 600.0
    retries: Annotated[int, Field(ge=0, le=20)] = 6

    @classmethod
    def of(cls, model: object) -> Self:
        """A model from a name, a mapping of fields or a model, or a `UsageError` that says what is wrong."""
        try:
            return cls.model_validate(model)
        except ValidationError as error:
            problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            raise UsageError(unknown("model setting", field, cls.model_fields))
        raise UsageError(f"The model's {field or 'settings'}: {problem['msg'].removeprefix('Value error, ')}.")

    @classmethod
    def chosen(cls, choice: str | Mapping[str, Any], shared: Mapping[str, Any]) -> Self:
        """From a flag or a config file: a name, or fields, also as JSON. Its own fields beat the shared ones."""
        fields: Any = choice
        if isinstance(choice, str):
            try:
                fields = json.loads(choice) if choice.lstrip().startswith("{") else {"name": choice}
            except (ValueError, RecursionError) as error:
                raise UsageError(f"The model's settings are not valid JSON: {error}.") from None
        return cls.of({name: value for name, value in shared.items() if value is not None} | fields)

    @property
    def parameters(self) -> dict[str, Any]:
        """The settings that go to the provider."""
        named = {"temperature", "top_p", "seed", "max_tokens", "reasoning_effort"}
        return self.model_dump(include=named, exclude_none=True) | self.extra

    @property
    def identity(self) -> dict[str, Any]:
        """All that can change a reply. Prices, keys and patience cannot."""
        return {"name": self.name, "api_base": self.api_base, **self.parameters}

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        return {"name": given} if isinstance(given, str) else given

    @field_validator("api_base")
    @classmethod
    def _plain_url(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError("it should be a URL such as http://localhost:8000/v1")
            if "@" in parts.netloc or parts.query or parts.fragment:
                raise ValueError(f"it cannot hold a login or a query; {_NAME_THE_VARIABLE}")
        return url

    @field_validator("api_key_env")
    @classmethod
    def _variable_name(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
            raise ValueError(f"it should be a name in capitals, such as MY_API_KEY; {_NAME_THE_VARIABLE}")
        return name

    @field_validator("extra")
    @classmethod
    def _free_parameters(cls, extra: dict[str, JsonValue]) -> dict[str, JsonValue]:
        for name, value in extra.items():
            if name in cls.model_fields:
                raise ValueError(f"{name} is a setting of its own")
            if name in _RESERVED:
                raise ValueError(f"{name} cannot be set")
            if _holds_secret({name: value}):
                raise ValueError(f"{name} would store a secret; {_NAME_THE_VARIABLE}")
        return extra


def _holds_secret(value: JsonValue) -> bool:
    if isinstance(value, dict):
        return any(_SECRET_NAME.search(name) or _holds_secret(inner) for name, inner in value.items())
    if isinstance(value, list):
        return any(map(_holds_secret, value))
    return isinstance(value, str) and bool(KEY_SHAPED.search(value))
