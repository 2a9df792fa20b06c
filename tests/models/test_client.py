import copy
import multiprocessing
import os
import pickle
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest
from scripted_server import Raw, Reply, error, in_turn

from clawgym import InfrastructureError
from clawgym.messages import calling, text_of, tool_call
from clawgym.models import Client, ContextOverflowError, RejectedError, Usage
from clawgym.models.library import load_litellm

HELLO = [{"role": "user", "content": "Hello."}]
TOOLS = [{"type": "function", "function": {"name": "ping", "parameters": {"type": "object", "properties": {}}}}]


def test_a_reply_is_a_plain_message_and_the_history_is_left_alone(server, wire):
    server.script = in_turn(calling(tool_call("ping", {"to": "é"})))
    given = [{"role": "system", "content": "Be brief."}, *HELLO], copy.deepcopy(TOOLS)
    kept = copy.deepcopy(given)
    reply = Client(server.model(wire)).complete(*given)
    assert type(reply) is dict and reply["tool_calls"][0]["function"]["name"] == "ping"
    assert given == kept
    assert (server.requests[0].wire, len(server.requests[0].body["tools"])) == (wire, 1)


def test_tokens_are_kept_and_an_unknown_price_is_none(server, wire):
    server.script = in_turn(Reply("Hi.", input_tokens=100, cached_tokens=60, output_tokens=30, reasoning_tokens=7))
    client = Client(server.model(wire))
    client.complete(HELLO)
    client = pickle.loads(pickle.dumps(client))
    client.complete(HELLO)
    reasoning = 14 if wire == "openai" else 0
    assert client.usage == Usage(
        calls=2, input_tokens=200, cached_tokens=120, output_tokens=60, reasoning_tokens=reasoning, cost=None
    )


def cost(model):
    client = Client(model)
    client.complete(HELLO)
    return client.usage.cost


def test_given_prices_make_the_cost(server, wire):
    server.script = in_turn(Reply("Hi.", input_tokens=1000, cached_tokens=600, output_tokens=100))
    assert cost(server.model(wire, prices={"input": 2, "cached": 0.5, "output": 10})) == pytest.approx(0.0021)
    assert cost(server.model(wire, prices={"input": 0, "output": 0})) == 0


def test_a_listed_price_holds_for_its_provider_only(server):
    listed = load_litellm().model_cost["gpt-4o"]
    expected = 100 * listed["input_cost_per_token"] + 10 * listed["output_cost_per_token"]
    assert cost(server.model(name="openai/gpt-4o")) == pytest.approx(expected)
    assert cost(server.model(name="gpt-4o")) is None


def test_a_reply_without_token_counts_has_no_known_cost(server):
    server.script = in_turn(Raw(200, {"choices": [{"message": {"content": "Hi."}, "finish_reason": "stop"}]}))
    assert cost(server.model(prices={"input": 2, "output": 10})) is None


@pytest.mark.parametrize("name", ["local", "Qwen/Qwen3-8B", "gpt-5.4", "claude-sonnet-4-5"])
def test_a_bare_server_gets_every_setting_and_no_key(server, name, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-openai")
    settings = {"temperature": 0.0, "top_p": 0.5, "seed": 3, "max_tokens": 50, "reasoning_effort": "low"}
    extra = {"top_k": 4, "extra_body": {"min_p": 0.1}, "extra_headers": {"X-Team": "evals"}}
    Client(server.model(name=name, extra=extra, **settings)).complete(HELLO, TOOLS)
    (request,) = server.requests
    assert request.body == {"model": name, "messages": HELLO, "tools": TOOLS, "top_k": 4, "min_p": 0.1, **settings}
    assert request.headers["x-team"] == "evals"
    assert "meant-for-openai" not in str(request.headers)


def test_settings_are_translated_for_a_provider_or_refused(server, monkeypatch):
    Client(server.model("anthropic", name="anthropic/claude-sonnet-4-5", reasoning_effort="low")).complete(HELLO)
    assert server.requests.pop().body["thinking"]["type"] == "enabled"
    with pytest.raises(RejectedError, match="seed"):
        Client(server.model("anthropic", seed=1)).complete(HELLO)
    monkeypatch.setattr(load_litellm(), "drop_params", True)
    with pytest.raises(RejectedError, match="DROP_PARAMS"):
        Client(server.model("anthropic", seed=1)).complete(HELLO)
    assert not server.requests


def test_the_key_comes_from_the_named_variable_or_the_named_providers(server, wire, monkeypatch):
    server.key = "right-key"
    with pytest.raises(RejectedError, match="MY_KEY"):
        Client(server.model(wire, api_key_env="MY_KEY")).complete(HELLO)
    monkeypatch.setenv("MY_KEY", "right-key\n")
    Client(server.model(wire, api_key_env="MY_KEY")).complete(HELLO)
    monkeypatch.setenv(f"{wire.upper()}_API_KEY", "right-key")
    Client(server.model(wire, name=f"{wire}/scripted")).complete(HELLO)
    assert [request.key for request in server.requests] == ["right-key"] * 2


@pytest.mark.parametrize("provider", ["deepinfra", "litellm_proxy", "custom_openai"])
def test_a_provider_never_gets_openais_key_for_want_of_its_own(server, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-openai")
    monkeypatch.delenv(f"{provider.upper()}_API_KEY", raising=False)
    client = Client(server.model(name=f"{provider}/scripted"))
    client.complete(HELLO)
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "its-own")
    client.complete(HELLO)
    assert [request.key for request in server.requests] == ["no-key", "its-own"]


def test_a_wrong_key_is_rejected_at_once_and_never_shown(server, wire, monkeypatch):
    server.key, secret = "right-key", "hunter2"
    monkeypatch.setenv("GATEWAY", secret)
    with pytest.raises(RejectedError, match="Incorrect API key") as rejection:
        Client(server.model(wire, api_key_env="GATEWAY")).complete(HELLO)
    assert secret not in "".join(traceback.format_exception(rejection.value))
    assert rejection.value.__context__ is None
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "failure",
    [
        error(404, "The model `scripted` does not exist."),
        error(403, "Not available in your region."),
        error(400, "Unsupported parameter: 'temperature'."),
        error(400, "Your credit balance is too low to access the API."),
        error(429, "You exceeded your current quota.", code="insufficient_quota"),
        error(402, "Insufficient balance."),
    ],
)
def test_what_no_retry_can_cure_is_rejected(server, wire, failure):
    server.script = in_turn(failure)
    with pytest.raises(RejectedError):
        Client(server.model(wire)).complete(HELLO)
    assert len(server.requests) == 1


def test_a_refused_conversation_does_not_stop_other_episodes(server, wire):
    server.script = in_turn("Hi.", error(400, "Invalid message at index 3."))
    client = Client(server.model(wire))
    client.complete(HELLO)
    with pytest.raises(InfrastructureError, match="index 3") as refusal:
        client.complete(HELLO)
    assert not isinstance(refusal.value, RejectedError)


@pytest.mark.parametrize(
    "outage",
    [
        error(429),
        error(429, "Request too large: the prompt is too long for your tokens per minute."),
        error(500),
        error(529, "Overloaded."),
        error(408),
        Raw(502, b"<html>Bad gateway</html>"),
        Raw(0),
        Raw(200, b"<html>"),
        Raw(200, {"choices": []}),
        Raw(200, {"error": {"message": "Upstream is down.", "code": 502}}),
    ],
)
def test_an_outage_is_retried_by_one_bounded_layer(server, wire, outage, waits):
    server.script = in_turn(outage)
    with pytest.raises(InfrastructureError) as failure:
        Client(server.model(wire, retries=2)).complete(HELLO)
    assert not isinstance(failure.value, RejectedError)
    assert len(server.requests) == 3
    assert 0 < waits[0] < waits[1]
    server.script = in_turn(outage, "Back.")
    assert text_of(Client(server.model(wire)).complete(HELLO)) == "Back."


def test_a_reply_that_the_provider_broke_off_is_asked_for_again(server):
    server.script = in_turn(Reply("Half a sen", finish_reason="error"), "Whole.")
    assert text_of(Client(server.model()).complete(HELLO)) == "Whole."


def test_a_slow_reply_is_an_outage(server, wire):
    server.delay_s = 5
    with pytest.raises(InfrastructureError, match=r"(?i)timeout|timed out"):
        Client(server.model(wire, timeout_s=0.05, retries=0)).complete(HELLO)


def test_retry_after_is_honoured_up_to_a_bound(server, wire, waits):
    client = Client(server.model(wire))
    client.complete(HELLO)
    date = formatdate(time.time() + 90, usegmt=True)
    server.script = in_turn(error(429, retry_after=20), error(503, retry_after=date), error(429, retry_after=3600))
    with pytest.raises(InfrastructureError, match="3600 s"):
        client.complete(HELLO)
    seconds, until_date = waits
    assert 20 <= seconds <= 25 and 60 < until_date < 115


@pytest.mark.parametrize(
    "overflow",
    [
        error(400, "Too long.", code="context_length_exceeded"),
        error(400, "prompt is too long: 210000 tokens > 200000 maximum"),
        error(400, "This model's maximum context length is 4096 tokens. However, you requested 5000 tokens."),
        error(400, "'max_tokens' is too large: 999. This model's maximum context length is 4096 tokens."),
        error(500, "the request exceeds the available context size"),
        error(413, "Request exceeds the maximum size."),
    ],
)
def test_an_overflow_is_never_retried_and_is_no_outage(server, wire, overflow):
    server.script = in_turn("Hi.", overflow)
    client = Client(server.model(wire))
    client.complete(HELLO)
    with pytest.raises(ContextOverflowError) as failure:
        client.complete(HELLO)
    assert not isinstance(failure.value, InfrastructureError)
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        ("", ""),
        (Reply("Half a sen", finish_reason="length"), "Half a sen"),
        (Reply({"content": None}, finish_reason="content_filter"), ""),
        (error(400, "Output blocked.", code="content_policy_violation"), ""),
    ],
)
def test_an_empty_cut_or_filtered_reply_is_the_models_answer(server, wire, reply, text):
    server.script = in_turn(reply)
    assert text_of(Client(server.model(wire)).complete(HELLO)) == text
    assert len(server.requests) == 1


def test_more_threads_than_litellms_pool_holds_are_in_flight_together(server, wire):
    together = threading.Barrier(150)

    def echo(request):
        together.wait(60)
        return text_of(request.messages[0])

    server.script = echo
    client = Client(server.model(wire, retries=0))
    with ThreadPoolExecutor(150) as pool:
        replies = pool.map(lambda number: client.complete([{"role": "user", "content": str(number)}]), range(150))
        assert [int(reply["content"]) for reply in replies] == list(range(150))
    assert client.usage.calls == 150


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_opens_a_connection_of_its_own(server):
    server.script = lambda request: threading.current_thread().name  # the server has a thread for each connection
    client = Client(server.model(retries=0, timeout_s=20))
    connection = client.complete(HELLO)["content"]
    child = multiprocessing.get_context("fork").Process(
        target=lambda: os._exit(client.complete(HELLO)["content"] == connection)
    )
    child.start()
    child.join(30)
    child.kill()
    assert child.exitcode == 0
    assert client.complete(HELLO)["content"] == connection
