"""Where litellm is to send a model's calls, with which settings and which key."""

import os
from typing import Any

from clawgym.models.failures import RejectedError
from clawgym.models.model import Model

_NO_KEY = "no-key"


def route_to(model: Model, litellm: Any) -> dict[str, Any]:
    """The keywords of `litellm.completion`, but for the conversation."""
    provider, _, rest = model.name.partition("/")
    if is_bare_server(model, litellm):
        route = _to_unknown_server(model)
    else:
        route = {"model": model.name, **model.parameters}
        if litellm.drop_params and model.parameters:
            raise RejectedError(f"Turn off LITELLM_DROP_PARAMS: it would drop settings of {model.name} unseen.")
        if model.api_base and provider in ("openai", "anthropic"):
            route["api_key"] = os.environ.get(f"{provider.upper()}_API_KEY", "").strip() or _NO_KEY
        elif rest and _might_get_openais_key(provider, litellm):
            found = litellm.get_llm_provider(model.name, api_base=model.api_base)[2]
            route["api_key"] = found or os.environ.get(f"{provider.upper()}_API_KEY") or _NO_KEY
    if variable := model.api_key_env:
        route["api_key"] = os.environ.get(variable, "").strip()
        if not route["api_key"]:
            raise RejectedError(f"Set the environment variable {variable} to the API key for {model.name}.")
    return route | {"api_base": model.api_base, "timeout": model.timeout_s, "max_retries": 0, "num_retries": 0}


def is_bare_server(model: Model, litellm: Any) -> bool:
    """Whether the name is the server's own, of which litellm knows nothing."""
    provider, _, rest = model.name.partition("/")
    return bool(model.api_base) and not (rest and provider in litellm.provider_list)


def _might_get_openais_key(provider: str, litellm: Any) -> bool:
    """When such a provider's own key is not set, litellm sends it OPENAI_API_KEY."""
    speaks_openai = provider == "custom_openai" or provider in litellm.openai_compatible_providers
    return speaks_openai and provider != "azure_ai" and "OPENAI_API_KEY" in os.environ


def _to_unknown_server(model: Model) -> dict[str, Any]:
    """It gets each setting as written and no provider's key, even if its model is named like one of OpenAI's."""
    body = model.parameters
    headers = body.pop("extra_headers", None)
    body |= body.pop("extra_body", {})
    return {
        "model": f"openai/{model.name}",
        "api_key": _NO_KEY,
        "extra_body": body,
        "extra_headers": headers,
        # litellm works out a price that we ignore. With no listed model to go by, it searches at each call.
        "base_model": "gpt-4o-mini",
        "_skip_responses_api_bridge": True,
    }
