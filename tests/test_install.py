"""The package as users get it: installed, and run away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = ("clawgym", "envs", "wrappers", "tasks", "baselines")


def run(*command, **keywords):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **keywords)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*arguments):
    return run(sys.executable, "-m", "pip", *arguments, "--no-deps", "-q")


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, folder)
    return folder


def from_wheel(source):
    files = {path for package in PACKAGES for path in (source / package).rglob("*") if path.is_file()}
    pip("wheel", "-w", source / "dist", source)
    (wheel,) = (source / "dist").iterdir()
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert shipped == {f"clawgym/{path.relative_to(source).as_posix().removeprefix('clawgym/')}" for path in files}
    return wheel


def from_git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@test.example"]
    run(*git, "init"), run(*git, "add", "."), run(*git, "commit", "-m", "all")
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [from_wheel, from_git_url])
def test_the_main_job_runs_outside_the_checkout(package, source, tmp_path):
    site = tmp_path / "site"
    pip("install", "--target", site, package(source))
    shutil.rmtree(source)
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert run(sys.executable, "-c", "import clawgym.tasks as t; print(t.__file__)", **outside).startswith(str(site))

    def leaderboard(agent):
        lines = run(site / "bin" / "clawgym", "run", "ClawEval/finance-042", "--agent", agent, "--trials", 3, **outside)
        _, heading, _, row, *_ = lines.splitlines()
        return dict(zip(heading.split(), row.split(), strict=True))

    assert leaderboard("reference")["Pass^3"] == "100%"
    assert leaderboard("reckless")["Score"] == "0.000"
