"""One statement in many wordings and languages: a family writes it, and a solver recognises it."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import product
from string import Formatter

from clawgym.errors import DefinitionError
from clawgym.task.draw import Draw

_CHOICE = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
_SLOT = r"(?:(?![.!?] |[。！？；\n]).)+?"
_SENTENCE_START = r"(?:^|(?<=[.!?] )|(?<=[。！？；\n]))"


class Phrase:
    """Wordings with `{slots}` and `[this|that]` choices: `Phrase("[Hi|Hello] {name}.", zh="{name}，你好。")`.

    To be read back, a slot's value stays within one sentence.
    """

    def __init__(self, *en: str, zh: str | Sequence[str] = ()) -> None:
        self._templates = {"en": en, "zh": (zh,) if isinstance(zh, str) else zh}

    @cached_property
    def _wordings(self) -> dict[str, list[list[str]]]:
        return {language: [*map(_expand, templates)] for language, templates in self._templates.items()}

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [_pattern(text) for language in self._wordings.values() for choices in language for text in choices]

    def __call__(self, draw: Draw, /, **slots: object) -> str:
        """One wording, in the task's language."""
        templates = self._wordings[draw.language]
        if not templates:
            raise DefinitionError(f"The phrase {self} has no wording in {draw.language!r}.")
        wordings = draw.pick(templates) if len(templates) > 1 else templates[0]
        return (draw.pick(wordings) if len(wordings) > 1 else wordings[0]).format_map(slots)

    def read_all(self, text: str) -> list[dict[str, str]]:
        """The slots of each place where `text` makes this statement, in order."""
        matches = [match for pattern in self._patterns for match in pattern.finditer(text)]
        # Where wordings overlap, the one that leaves the least to its slots is the one that was written.
        matches.sort(key=lambda match: sum(map(len, match.groups())) * 2 - len(match[0]))
        kept: list[re.Match[str]] = []
        for match in matches:
            if all(match.end() <= other.start() or other.end() <= match.start() for other in kept):
                kept.append(match)
        return [match.groupdict() for match in sorted(kept, key=re.Match.start)]

    def read(self, text: str) -> dict[str, str]:
        """The slots of the first place where `text` makes this statement. It has to."""
        found = self.read_all(text)
        if not found:
            raise LookupError(f"{self} is not in {text[:200]!r}")
        return found[0]

    def is_in(self, text: str) -> bool:
        return any(pattern.search(text) for pattern in self._patterns)

    def __repr__(self) -> str:
        return repr(next(template for templates in self._templates.values() for template in templates))


def _expand(template: str) -> list[str]:
    parts = _CHOICE.split(template)
    options = [part.split("|") if index % 2 else [part] for index, part in enumerate(parts)]
    return ["".join(choice) for choice in product(*options)]


def _pattern(wording: str) -> re.Pattern[str]:
    pattern, named = _SENTENCE_START if wording.startswith("{") else "", set()
    for literal, slot, _, _ in Formatter().parse(wording):
        pattern += re.escape(literal)
        if slot:
            name = re.sub(r"\W", "_", slot)
            pattern += _SLOT if name in named else f"(?P<{name}>{_SLOT})"
            named.add(name)
    ending = (
        r"(?=[.!?](?:\s|$)|[。！？；\n]|$)" if wording.endswith("}") else r"(?!\w)" if wording.endswith(".") else ""
    )
    return re.compile(pattern + ending, re.ASCII)
