"""Values that an agent has to ask or look for. Each has its own randomness, so that it can be redrawn alone."""

from collections.abc import Mapping

from clawgym.errors import DefinitionError
from clawgym.task.draw import Draw
from clawgym.task.prompt import Language


class InstanceDraw(Draw):
    """What `build` is given. `redrawn` maps the name of a hidden value to the number of another draw of it."""

    def __init__(self, key: str, language: Language, redrawn: Mapping[str, int] | None = None) -> None:
        super().__init__(key, language)
        self.key, self.redrawn = key, redrawn or {}
        self.hidden: dict[str, Draw] = {}


def hidden(draw: Draw, name: object) -> Draw:
    """The randomness of one hidden value, named by a string or a `Topic`. The certifier proves that it stays hidden."""
    if not isinstance(draw, InstanceDraw):
        raise DefinitionError("`hidden` needs the draw that `build` was given.")
    name = str(name)
    if name not in draw.hidden:
        draw.hidden[name] = Draw(f"{draw.key} {name} {draw.redrawn.get(name, 0)}", draw.language)
    return draw.hidden[name]
