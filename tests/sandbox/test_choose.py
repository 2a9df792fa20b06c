import subprocess
import sys
import uuid

import pytest

from clawgym.errors import DefinitionError, MissingRequirementError, UsageError
from clawgym.sandbox import Image, choose_backend

choose_afresh = choose_backend.__wrapped__


def test_auto_prefers_bubblewrap(bubblewrap):
    assert choose_backend("auto", Image()) == "bubblewrap"


def test_with_neither_the_error_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none.sock")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingRequirementError, match=r"(?s)apt install bubblewrap.*apt install docker"):
        choose_afresh("auto", Image())


def test_installed_is_not_enough(bubblewrap, monkeypatch):
    monkeypatch.setattr("clawgym.sandbox.bubblewrap._ISOLATION", ["--no-such-option"])
    with pytest.raises(MissingRequirementError, match="Unknown option --no-such-option"):
        choose_afresh("bubblewrap", Image())


def test_a_missing_program_is_named(backend):
    with pytest.raises(MissingRequirementError, match="lacks no-such-program"):
        choose_backend(backend, Image(programs=["tar", "no-such-program"]))


def test_wrong_arguments():
    with pytest.raises(UsageError, match="Did you mean 'docker'"):
        choose_backend("doker", Image())
    with pytest.raises(DefinitionError, match="does not exist"):
        choose_backend("auto", Image("no/Dockerfile"))


def test_a_users_image_is_built_once_and_used(engine, start_on, tmp_path):
    from clawgym.sandbox.image import ensure_built

    base, word = ensure_built(engine.api, Image()), uuid.uuid4().hex
    (tmp_path / "Dockerfile").write_text(f"FROM {base}\nCOPY greet /opt/\nENV PATH=/opt:$PATH\n")
    (tmp_path / "greet").write_text(f"#!/bin/sh\necho {word}\n")
    (tmp_path / "greet").chmod(0o755)
    image = Image(tmp_path / "Dockerfile", ["greet"])
    source = "from clawgym.sandbox import *; "
    source += f"print(choose_backend('auto', Image('{image.dockerfile}', ['greet'])))"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    racers = [subprocess.Popen([sys.executable, "-c", source], **pipes) for _ in range(2)]
    chosen, progress = zip(*(racer.communicate() for racer in racers), strict=True)
    try:
        assert chosen == ("docker\n", "docker\n"), progress
        assert "".join(progress).count("Step 2/3") == 1
        episode = start_on("docker", image=image)
        assert episode.out("greet") == f"{word}\n"
        episode.shell.close()
    finally:
        engine.api.remove_image(ensure_built(engine.api, image), force=True)


def test_an_image_that_does_not_build_says_why(engine, tmp_path):
    (tmp_path / "Dockerfile").write_text("FROM scratch\nCOPY absent /\n")
    with pytest.raises(MissingRequirementError, match=r"(?s)lists no `programs`.*did not build.*absent"):
        choose_backend("auto", Image(tmp_path / "Dockerfile"))
