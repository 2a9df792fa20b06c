import json
import sys
from typing import NamedTuple

import pytest

from clawgym.cli import main


class Ended(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def words(self):
        """The output without its layout."""
        return " ".join(self.out.split())


@pytest.fixture
def clawgym(monkeypatch, capsys):
    def run(*arguments, columns=80):
        monkeypatch.setenv("COLUMNS", str(columns))
        monkeypatch.setattr(sys, "argv", ["clawgym", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ended(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def report(clawgym):
    return lambda *arguments: json.loads(clawgym("report", *arguments, "--json").out)
