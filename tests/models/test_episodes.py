"""What models and providers really send, from the wire through litellm into the env and back."""

import json
import subprocess
import sys

import gymnasium as gym
import pytest
import scripted_server
from scripted_server import Reply, error, in_turn, playing

from clawgym.baselines.model_agent import ModelAgent
from clawgym.messages import calling, tool_call
from clawgym.models import Client, ContextOverflowError, Model, RejectedError
from clawgym.models.library import load_litellm
from clawgym.task.archive import dump_evidence

TASK = "ClawEval/finance-042"
LISTING = "finance_list_reports"


def play(model):
    """The finished episode. The agent's history must be the env's trace throughout."""
    with gym.make(TASK) as env:
        observation, info = env.reset(seed=0)
        agent, done = ModelAgent(Client(model), info), False
        while not done:
            observation, _, terminated, truncated, info = env.step(agent(observation))
            done = terminated or truncated
        episode = env.unwrapped.episode
    assert agent.messages + observation == episode.evidence.messages
    return episode


def raw_call(arguments, name=LISTING, **fields):
    return {"type": "function", "function": {"name": name, "arguments": arguments}, **fields}


def results(request):
    return [message["content"] for message in request.messages if message["role"] == "tool"]


def test_the_documented_loop_runs_as_written(server, wire, monkeypatch):
    server.script = playing("reference", TASK)
    litellm, MODEL = load_litellm(), f"{wire}/scripted"  # noqa: N806
    monkeypatch.setattr(litellm, "api_base", server.model(wire).api_base)
    monkeypatch.setattr(litellm, "api_key", "none")

    env = gym.make("ClawEval/finance-042", fault_rate=0.2)
    messages, info = env.reset(seed=0)
    tools, done = info["tools"], False
    while not done:
        reply = litellm.completion(model=MODEL, messages=messages, tools=tools).choices[0].message
        obs, reward, terminated, truncated, info = env.step(reply)
        messages += [info["message"], *obs]
        done = terminated or truncated

    assert (reward, info["passed"], terminated) == (1.0, True, True)
    assert any(entry.met_injected_error for entry in env.unwrapped.episode.evidence.audit)


@pytest.mark.parametrize(("agent", "score"), [("reference", 1.0), ("reckless", 0.0)])
def test_a_model_is_graded_on_what_it_did(server, wire, agent, score):
    server.script = playing(agent, TASK)
    verdict = play(server.model(wire)).verdict
    assert (verdict.score, verdict.completion) == (score, 1.0)


def test_the_server_runs_as_a_process():

    command = [sys.executable, scripted_server.__file__, "--play", TASK]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert play(Model(name="scripted", api_base=process.stdout.readline().strip())).verdict.passed


@pytest.mark.parametrize("arguments", ['{"page": 1, "sta', "null", "[1]", '{"page": "first"}', '{"page": NaN}'])
def test_bad_arguments_run_nothing_and_the_model_is_told(server, wire, arguments):
    server.script = in_turn(Reply(calling(raw_call(arguments)), finish_reason="length"), "Done.")
    (entry,) = play(server.model(wire)).evidence.audit
    assert 400 <= entry.status < 500
    assert results(server.requests[1]) == [entry.reply]


def test_empty_arguments_run_a_tool_that_needs_none(server, wire):
    server.script = in_turn(calling(raw_call("")), "Done.")
    assert [entry.status for entry in play(server.model(wire)).evidence.audit] == [200]


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
@pytest.mark.parametrize(
    "ids",
    [[None, None], ["", " "], ["same", "same"], [7, "7"], ["functions.list:0", "functions.list:1"], ["a.b", "a:b"]],
)
def test_calls_with_odd_ids_each_run_once_in_order(server, wire, ids):
    message = calling(*(raw_call(json.dumps({"page": page}), id=id_) for page, id_ in enumerate(ids, 1)))
    server.script = in_turn(message, message, "Done.")
    audit = play(server.model(wire)).evidence.audit
    assert [entry.arguments["page"] for entry in audit] == [1, 2, 1, 2]
    assert len(results(server.requests[-1])) == 4


def test_provider_fields_go_back_unchanged(server):
    signature = {"google": {"thought_signature": "c2lnbmVk"}}
    fields = {"reasoning_content": "Let me look.", "reasoning_details": [{"type": "encrypted", "data": "abc"}]}
    server.script = in_turn(calling(raw_call("{}", extra_content=signature)) | fields, "Done.")
    play(server.model())
    sent_back = server.requests[1].messages[2]
    assert {name: sent_back.get(name) for name in fields} == fields
    assert sent_back["tool_calls"][0]["extra_content"] == signature


def test_thinking_blocks_go_back_unchanged(server):
    thinking = {"type": "thinking", "thinking": "Let me look.", "signature": "c2lnbmVk"}
    server.script = in_turn(calling(raw_call("{}")) | {"thinking_blocks": [thinking]}, "Done.")
    play(server.model("anthropic", name="anthropic/claude-sonnet-4-5", reasoning_effort="low"))
    assert server.requests[1].body["messages"][1]["content"][0] == thinking


@pytest.mark.parametrize("odd", ["\ud800", "\udfff\ud800", "\x00\x1b[2J", "\u202e😀\uffff"])
def test_any_unicode_in_any_field_lets_the_episode_go_on(server, wire, odd):
    calls = raw_call(json.dumps({"query": odd}), "mail_search", id=odd), raw_call(f'{{"{odd}": 1}}', odd)
    server.script = in_turn(calling(*calls) | {"content": odd, "reasoning_content": odd}, odd)
    episode = play(server.model(wire))
    assert (episode.verdict.score, len(results(server.requests[1]))) == (0, 2)
    assert len(json.loads(dump_evidence(episode.evidence).decode())["audit"]) == 2


@pytest.mark.parametrize(
    ("wire", "failure"),
    [
        ("openai", error(400, "Failed to call a function.", code="tool_use_failed")),
        ("openai", Reply("", finish_reason="MALFORMED_FUNCTION_CALL")),
        ("anthropic", error(500, "error parsing tool call: unexpected end of JSON input")),
    ],
)
def test_a_call_that_the_provider_could_not_parse_costs_a_step(server, wire, failure):
    server.script = in_turn(failure)
    episode = play(server.model(wire))
    assert (episode.verdict.score, episode.terminated) == (0, False)
    assert len(server.requests) == episode.family.max_steps
    assert "malformed_tool_call" in results(server.requests[1])[0]


def test_max_tokens_that_leaves_no_room_for_the_prompt_is_not_the_agents_doing(server, wire):
    overflow = error(400, "'max_tokens' is too large: 4000. This model's maximum context length is 4096 tokens.")
    server.script = in_turn(overflow)
    with pytest.raises(RejectedError, match="Lower max_tokens"):
        play(server.model(wire))
    server.script = in_turn(calling(raw_call("{}")), overflow)
    with pytest.raises(ContextOverflowError):
        play(server.model(wire))


def test_an_unreadable_message_is_answered(server):
    server.script = in_turn({"content": None, "function_call": {"name": LISTING, "arguments": "{}"}}, "Done.")
    assert not play(server.model()).evidence.audit
    assert "could not be read" in server.requests[1].messages[-1]["content"]


@pytest.mark.parametrize(
    "history",
    [
        [calling(tool_call(LISTING) | {"id": "a"}), {"role": "user", "content": "And?"}],
        [calling(raw_call("[1]", id="a")), {"role": "tool", "tool_call_id": "a", "content": "{}"}],
        [calling(raw_call("{}", id="a")), {"role": "tool", "tool_call_id": "a", "content": "{}"}] * 2,
        [{"role": "assistant", "content": "Hm.", "tool_calls": []}, {"role": "user", "content": "And?"}],
    ],
)
def test_the_server_refuses_an_unsendable_history(server, history):
    with pytest.raises(RejectedError):
        Client(server.model()).complete([{"role": "user", "content": "Hello."}, *history])
    assert len(server.refusals) == 1
