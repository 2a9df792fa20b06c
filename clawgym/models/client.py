"""The one client behind the agent, the judge and the simulated user."""

import json
import threading
from collections.abc import Mapping, Sequence
from random import SystemRandom
from time import sleep
from typing import Any
from weakref import WeakValueDictionary

from clawgym.errors import InfrastructureError
from clawgym.messages import Message, calling, tool_call
from clawgym.models.failures import Cause, ContextOverflowError, Failure, RefusedError, RejectedError, diagnose
from clawgym.models.model import Model
from clawgym.models.route import is_bare_server, route_to
from clawgym.models.usage import Usage

LONGEST_WAIT_S = 120.0
_BROKEN_OFF = {"error", "network_error"}
_MALFORMED = {"malformed_function_call", "unexpected_tool_call"}
_counting = threading.Lock()
# Each episode has a client of its own, and those of one run share a `Model`.
_has_answered: WeakValueDictionary[int, Model] = WeakValueDictionary()


class Client:
    """Calls one model, and adds up what the calls used. Threads may share it."""

    def __init__(self, model: Model | str) -> None:
        self.model = Model.of(model)
        self.usage = Usage()

    def complete(self, messages: Sequence[Message], tools: Sequence[Mapping[str, Any]] | None = None) -> Message:
        """The model's next message as it was sent, even if that is empty, filtered, cut off or malformed.

        Raises `ContextOverflowError`, `RejectedError`, or `InfrastructureError` once the retries are spent.
        """
        attempts = 0
        while isinstance(outcome := self._attempt(messages, tools), Failure):
            attempts += 1
            if outcome.cause is not Cause.OUTAGE:
                return self._settle(outcome)
            wait_s = outcome.retry_after_s
            if attempts > self.model.retries or (wait_s or 0) > LONGEST_WAIT_S:
                asked = f", and asks for a wait of {wait_s:.0f} s" if wait_s else ""
                raise InfrastructureError(f"{self.model.name} failed on try {attempts}{asked}: {outcome.text}")
            if wait_s is None:
                wait_s = min(2.0 ** (attempts - 2), 30.0)
            # The spread keeps trials that failed together from coming back together.
            sleep(wait_s * SystemRandom().uniform(1, 1.25))
        return outcome

    def check(self) -> bool:
        """Whether its calls may have a price. It makes none, but raises `RejectedError` if `api_key_env` is unset."""
        litellm = _litellm()
        route_to(self.model, litellm)
        return bool(self.model.prices) or not is_bare_server(self.model, litellm)

    def _settle(self, failure: Failure) -> Message:
        """The message that stands for a failure of the model's own making. Any other is raised."""
        name = self.model.name
        if failure.cause is Cause.OVERFLOW:
            raise ContextOverflowError(f"The conversation is too long for {name}: {failure.text}")
        if failure.cause is Cause.FILTERED:
            return {"role": "assistant", "content": ""}
        if failure.cause is Cause.MALFORMED_CALL:
            return calling(tool_call("malformed_tool_call", {"provider_error": failure.text}))
        if failure.cause is Cause.REQUEST and id(self.model) in _has_answered:
            # The settings have worked, so the trouble is with this conversation and others can go on.
            raise RefusedError(f"{name} refused this conversation: {failure.text}")
        raise RejectedError(f"{name} was rejected. Check its name, API key and settings. {failure.text}")

    def _attempt(self, messages: Sequence[Message], tools: object) -> Message | Failure:
        litellm = _litellm()
        route = route_to(self.model, litellm)
        # litellm edits what it is given, so it gets a copy, without the half surrogates that UTF-8 cannot carry.
        text = json.dumps({"messages": messages, "tools": tools or None}, ensure_ascii=False)
        conversation = json.loads(text.encode(errors="replace"))
        try:
            response = litellm.completion(**conversation, **route)
        except Exception as error:
            return diagnose(error, route.get("api_key"))
        outcome = _read(response, litellm)
        used = self._used(response, listed=not is_bare_server(self.model, litellm))
        # An outage that bills no tokens must not make the cost of a whole run unknown.
        if used.input_tokens or not isinstance(outcome, Failure):
            with _counting:
                self.usage += used
                _has_answered[id(self.model)] = self.model
        return outcome

    def _used(self, response: Any, listed: bool) -> Usage:
        usage = getattr(response, "usage", None)
        read, written = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
        cached = _count(getattr(usage, "prompt_tokens_details", None), "cached_tokens")
        reasoning = _count(getattr(usage, "completion_tokens_details", None), "reasoning_tokens")
        cost = None
        if read and (prices := self.model.prices):
            cached_price = prices.input if prices.cached is None else prices.cached
            cost = ((read - cached) * prices.input + cached * cached_price + written * prices.output) / 1e6
        elif read and listed:
            cost = response._hidden_params.get("response_cost") or None
        return Usage(
            calls=1,
            input_tokens=read,
            cached_tokens=cached,
            output_tokens=written,
            reasoning_tokens=reasoning,
            cost=cost,
        )


def _litellm() -> Any:
    from clawgym.models.library import load_litellm

    return load_litellm()


def _read(response: Any, litellm: Any) -> Message | Failure:
    if not response.choices:
        return Failure(Cause.OUTAGE, "The reply holds no message.")
    choice = response.choices[0]
    ending = str((getattr(choice, "provider_specific_fields", None) or {}).get("native_finish_reason")).lower()
    if ending in _BROKEN_OFF:
        return Failure(Cause.OUTAGE, "The provider broke off the reply.")
    if ending in _MALFORMED and not choice.message.tool_calls:
        return Failure(Cause.MALFORMED_CALL, ending)
    message: Message = choice.message.model_dump(warnings=False)
    provider = response._hidden_params.get("custom_llm_provider")
    if provider in ("openai", "azure", "openrouter") or provider in litellm.openai_compatible_providers:
        # litellm tucks away the fields that it does not know, and would not send them back where they were.
        message = (message.pop("provider_specific_fields", None) or {}) | message
    return {key: value for key, value in message.items() if value is not None or key == "content"}


def _count(holder: object, name: str) -> int:
    return int(getattr(holder, name, None) or 0)
