"""The same run on Ray."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from runs.running import SLOW_AGENT, TASK, can_unshare, started, summaries

NAMESPACES = ["--net", "--pid", "--fork", "--mount-proc", "--kill-child"]
# The second node never ends its third trial, so that the kill is sure to hit one.
GETS_STUCK = SLOW_AGENT.replace(
    "    agent =",
    """    if os.environ.get("NODE") == "second" and open("started").read().count("second") == 3:
        open("stuck", "w").close()
        time.sleep(600)
    while os.environ.get("NODE") == "head" and not os.path.exists("stuck"):
        time.sleep(0.05)
    agent =""",
)


@pytest.mark.skipif(not find_spec("ray"), reason="needs the extra `ray`")
@pytest.mark.skipif(not can_unshare(*NAMESPACES), reason="Ray is started only in a network namespace of its own")
def test_a_node_killed_midway_changes_no_record(run, own_agent):
    flags = [TASK, *own_agent(GETS_STUCK), "--instances", "8", "--fault-rate", "0.3"]
    path = os.pathsep.join([str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])])
    with TemporaryDirectory() as short:  # Ray's sockets lie under it, and their paths have a limit
        ended = subprocess.run(
            ["unshare", "--map-root-user", *NAMESPACES, sys.executable, "-m", "runs.two_nodes", *flags, "--out", "ray"],
            env=os.environ | {"PYTHONPATH": path, "RAY_TMPDIR": short},
            capture_output=True,
            text=True,
            timeout=300,
        )
    assert ended.returncode == 0, ended.stderr
    assert (started().count("second"), started().count("head")) == (3, 22), "only the lost trial is played again"
    run(*flags, out="local")
    assert summaries("ray") == summaries("local")


def test_without_the_extra_it_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    ended = run(TASK, "--agent", "reference", "--ray", "auto")
    assert ended.code == 2 and "clawgym[ray]" in ended.err
