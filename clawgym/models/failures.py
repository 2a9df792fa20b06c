"""Whose doing a failed call is: the model's, the caller's or the provider's."""

import os
import re
import time
from email.utils import mktime_tz, parsedate_tz
from enum import Enum, auto
from typing import Any, NamedTuple

from clawgym.errors import InfrastructureError
from clawgym.messages import printable


class ContextOverflowError(Exception):
    """The conversation no longer fits the model. That is the agent's doing, so its episode is graded."""


class RejectedError(InfrastructureError):
    """No retry can cure it: a wrong key, an unknown model, an unsupported setting, a spent account."""


class RefusedError(InfrastructureError):
    """A model that answers other conversations will not take this one. That may be the agent's doing."""


class Cause(Enum):
    OVERFLOW = auto()
    FILTERED = auto()
    MALFORMED_CALL = auto()
    ACCOUNT = auto()
    REQUEST = auto()
    OUTAGE = auto()


class Failure(NamedTuple):
    cause: Cause
    text: str
    retry_after_s: float | None = None


_OVERFLOW = re.compile(
    r"context.length.exceeded|maximum context length|exceeds? (the )?(\S+ ){0,2}context (window|length|size)"
    r"|(prompt|input) is too long|longer than the maximum model length|maximum prompt length"
)
_MALFORMED_CALL = re.compile(
    r"tool_use_failed|failed to call a function|tool call validation failed|produced invalid sequence"
    r"|(failed to parse|error parsing) tool.call|malformed_function_call|unexpected_tool_call"
)
_FILTERED = re.compile(r"content_policy_violation|content_filter\b|content filtering policy|flagged (as|for)")
_SPENT = re.compile(r"insufficient_quota|credit balance is too low")
_NO_KEY = re.compile(r"missing \S+ api.key|api_key client option must be set|missing credentials|api key not valid")
_SECRET_VARIABLE = re.compile(r"KEY|TOKEN|SECRET|PASSWORD")
KEY_SHAPED = re.compile(r"\bsk-[\w*.-]{6,}|(?<=Bearer )[\w*.~+/=-]+|(?<=key=)[^&\s'\"]+")


def diagnose(error: Exception, key: str | None) -> Failure:
    """Read an exception from litellm, and the response under it, whose status and code litellm may have changed."""
    from litellm import exceptions

    response = _innermost_response(error)
    status = response.status_code if response else getattr(error, "status_code", None) or 500
    said = f"{error} {response.text if response else ''}".lower()
    if status in (401, 402, 404, 405) or _SPENT.search(said) or _NO_KEY.search(said):
        cause = Cause.ACCOUNT
    elif status == 429 or "rate_limit_exceeded" in said:
        cause = Cause.OUTAGE
    elif _MALFORMED_CALL.search(said):
        cause = Cause.MALFORMED_CALL
    elif isinstance(error, exceptions.ContextWindowExceededError) or status == 413 or _OVERFLOW.search(said):
        cause = Cause.OVERFLOW
    elif not 400 <= status < 500 or status in (408, 409, 425, 499):
        cause = Cause.OUTAGE
    elif isinstance(error, exceptions.ContentPolicyViolationError) or _FILTERED.search(said):
        cause = Cause.FILTERED
    else:
        cause = Cause.REQUEST
    text = printable(without_keys(str(error), key).partition("\nTraceback")[0][:600].strip())
    return Failure(cause, text, _seconds(response.headers.get("retry-after", "")) if response else None)


def _innermost_response(error: BaseException | None) -> Any:
    found = None
    while error is not None:
        response: Any = getattr(error, "response", None)
        if getattr(response, "status_code", 0) >= 400 and getattr(response, "is_closed", False):
            found = response
        error = error.__context__
    return found


def _seconds(retry_after: str) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return max(0.0, mktime_tz(date) - time.time()) if date else None


def without_keys(text: str, key: str | None) -> str:
    secrets = [value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name) and len(value) >= 8]
    for secret in sorted([*secrets, key] if key else secrets, key=len, reverse=True):
        text = text.replace(secret.strip() or secret, "[key]")
    return KEY_SHAPED.sub("[key]", text)
