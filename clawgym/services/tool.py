"""A tool is written once, as a typed method with a docstring. All else is derived from that."""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, get_type_hints, overload

import docstring_parser
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from clawgym.errors import DefinitionError, unknown
from clawgym.services.salvage import salvage
from clawgym.services.schema import plain_schema

if TYPE_CHECKING:
    from clawgym.services.service import Service

Function = Callable[..., object]


class Tool:
    """One operation of a service."""

    name: str
    service: "type[Service]"

    def __init__(self, function: Function, writes: bool) -> None:
        self.function = function
        self.writes = writes

    def adopt(self, name: str, service: "type[Service]") -> None:
        self.name = name
        self.service = service

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.service, self.function.__name__)

    @cached_property
    def _docstring(self) -> docstring_parser.Docstring:
        if not self.function.__doc__:
            raise DefinitionError(f"The tool {self.name} needs a docstring: it is what the agent reads.")
        return docstring_parser.parse(self.function.__doc__, docstring_parser.DocstringStyle.GOOGLE)

    @cached_property
    def arguments(self) -> type[BaseModel]:
        hints = get_type_hints(self.function, include_extras=True)
        described = {param.arg_name: param.description for param in self._docstring.params}
        fields: dict[str, Any] = {}
        for name, parameter in list(inspect.signature(self.function).parameters.items())[1:]:
            if name not in hints:
                raise DefinitionError(f"The parameter {name!r} of {self.name} needs a type.")
            hint = hints[name]
            if description := described.pop(name, None):
                hint = Annotated[hint, Field(description=" ".join(description.split()))]
            fields[name] = (hint, ... if parameter.default is parameter.empty else parameter.default)
        for name in described:
            raise DefinitionError(unknown(f"parameter in the docstring of {self.name}", name, fields))
        return create_model(self.name, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The tool as an OpenAI function schema."""
        description = " ".join((self._docstring.description or "").split())
        function = {"name": self.name, "description": description, "parameters": plain_schema(self.arguments)}
        return {"type": "function", "function": function}

    def parse(self, request: str) -> tuple[dict[str, Any], str | None]:
        """The typed arguments, and what is wrong with the request, if anything is."""
        try:
            return self.arguments.__pydantic_validator__.validate_json(request.strip() or "{}").__dict__, None
        except ValidationError as error:
            return salvage(self.arguments, request), self._explain(error)

    def _explain(self, error: ValidationError) -> str:
        problems = []
        for problem in error.errors(include_url=False, include_input=False)[:5]:
            where = ".".join(map(str, problem["loc"]))[:100]
            if problem["type"] == "extra_forbidden" and len(problem["loc"]) == 1:
                problems.append(unknown("argument", where, self.arguments.model_fields))
            else:
                problems.append(f"{where or 'arguments'}: {problem['msg'].removeprefix('Value error, ')}.")
        return " ".join(problems)


@overload
def tool(function: Function, /) -> Tool: ...
@overload
def tool(*, writes: bool) -> Callable[[Function], Tool]: ...
def tool(function: Function | None = None, /, *, writes: bool = False) -> Tool | Callable[[Function], Tool]:
    """Make a service's method a tool. The docstring, with its `Args:`, is what the agent reads."""
    return Tool(function, writes) if function else lambda function: Tool(function, writes)
