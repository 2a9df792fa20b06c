import pytest
from scripted_server import WIRES, ScriptedServer

from clawgym.models import client


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """The judge's cache folder, empty for each test."""
    monkeypatch.setenv("CLAWGYM_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def server():
    with ScriptedServer() as running:
        yield running


@pytest.fixture(params=WIRES)
def wire(request):
    return request.param


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The waits between retries, noted in place of being slept."""
    noted = []
    monkeypatch.setattr(client, "sleep", noted.append)
    return noted
