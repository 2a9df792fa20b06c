import os
import subprocess
import sys

import pytest

from clawgym import UsageError
from clawgym.models import Model, Usage, library

KEY = "sk-live-0123456789abcdef"


def test_a_name_is_a_model_and_a_model_survives_json():
    assert Model.of("gpt-4o") == Model(name="gpt-4o")
    model = Model(name="m", temperature=0, extra={"top_k": 5}, prices={"input": 1, "output": 2})
    assert Model.model_validate_json(model.model_dump_json()) == model


@pytest.mark.parametrize(
    "settings",
    [
        {"api_key": KEY},
        {"api_key_env": KEY},
        {"api_base": f"http://me:{KEY}@localhost/v1"},
        {"api_base": f"http://localhost/v1?key={KEY}"},
        {"extra": {"api_key": KEY}},
        {"extra": {"aws_secret_access_key": KEY}},
        {"extra": {"extra_headers": {"Authorization": KEY}}},
        {"extra": {"extra_headers": {"X-Auth-Token": KEY}}},
    ],
)
def test_a_key_is_refused_and_not_repeated(settings):
    for make in (Model.of, Model.model_validate):
        with pytest.raises(ValueError) as refusal:
            make({"name": "m"} | settings)
        assert KEY not in str(refusal.value)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"temprature": 1}, "Did you mean 'temperature'"),
        ({"temperature": float("nan")}, "temperature"),
        ({"api_base": "localhost:8000"}, "api_base"),
        ({"extra": {"drop_params": True}}, "drop_params"),
        ({"extra": {"num_retries": 9}}, "num_retries"),
        ({"extra": {"temperature": 1}}, "setting of its own"),
    ],
)
def test_a_wrong_setting_is_named(settings, named):
    with pytest.raises(UsageError, match=named):
        Model.of({"name": "m"} | settings)


def test_a_sum_with_an_unknown_cost_is_unknown():
    priced = Usage(calls=1, input_tokens=5, cost=0.25)
    assert sum([priced, priced], Usage()) == Usage(calls=2, input_tokens=10, cost=0.5)
    assert priced + Usage(calls=1, cost=None) == Usage(calls=2, input_tokens=5, cost=None)


FIRST_USE = """
import os, sys
from concurrent.futures import ThreadPoolExecutor

reached = set()
def note(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        reached.add(arguments[0])
        raise OSError("not loopback")
sys.addaudithook(note)

from clawgym.models import Client, Judge
Judge("m")
assert "litellm" not in sys.modules

def ask(number):
    name, base = [("scripted", sys.argv[1] + "/v1"), ("anthropic/scripted", sys.argv[1])][number % 2]
    model = {"name": name, "api_base": base, "retries": 0}
    return Client(model).complete([{"role": "user", "content": "Hello."}])["content"]

with ThreadPoolExecutor(32) as pool:
    assert set(pool.map(ask, range(32))) == {"Done."}
assert not reached, reached
assert "FROM_DOTENV" not in os.environ
"""


def test_first_use_from_many_threads_is_silent_offline_and_reads_no_dotenv(server, tmp_path):
    (tmp_path / ".env").write_text("FROM_DOTENV=1\n")
    environment = {name: value for name, value in os.environ.items() if name != "LITELLM_MODE"}
    environment["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    command = [sys.executable, "-c", FIRST_USE, server.root]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_the_price_list_is_not_fetched_by_default(monkeypatch):
    library.load_litellm()  # imported already, so nothing is fetched while the variable is unset
    monkeypatch.delenv("LITELLM_LOCAL_MODEL_COST_MAP")
    library._load.__wrapped__()
    assert os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] == "True"
