import copy
import json

import litellm
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import call, reply

from clawgym import UsageError
from clawgym.messages import MAX_CALLS, MAX_MESSAGE_BYTES, calling, tool_call
from clawgym.task.archive import dump_evidence


def raw(name, arguments, **fields):
    return {"type": "function", "function": {"name": name, "arguments": arguments}, **fields}


def assert_sendable(message, observation):
    json.dumps([message, observation], ensure_ascii=False, allow_nan=False).encode()
    calls = message.get("tool_calls", [])
    assert message["role"] == "assistant" and message.get("tool_calls") != []
    assert calls or message["content"] is not None
    assert [entry["id"] for entry in calls] == [m["tool_call_id"] for m in observation if m["role"] == "tool"]
    assert len({entry["id"] for entry in calls}) == len(calls)
    assert all(isinstance(json.loads(entry["function"]["arguments"]), dict) for entry in calls)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ('{"invoice_id": "INV', "Invalid JSON"),
        ("null", "should be an object"),
        (None, "should be an object"),
        ("[1]", "should be an object"),
        ('{"invoice_id": 5, "reason": "x"}', "invoice_id: Input should be a valid string"),
        ('{"invoice": "a", "reason": "x"}', "Did you mean 'invoice_id'?"),
        ("", "invoice_id: Field required"),
        ("[" * 5000, "Invalid JSON"),
    ],
)
def test_bad_arguments_get_an_error_that_names_the_problem(make, arguments, words):
    env = make()
    observation, _, terminated, _, info = env.step(calling(raw("finance_hold_invoice", arguments)))
    assert words in json.loads(observation[0]["content"])["error"]["message"]
    assert not terminated and not env.unwrapped.episode.world.audit[0].effects
    assert_sendable(info["message"], observation)


@pytest.mark.parametrize("arguments", ["", " ", "{}", {}, {"page": 1}, '{"status": null}'])
def test_a_tool_that_needs_no_arguments_runs(make, arguments):
    observation = make().step(calling(raw("finance_list_invoices", arguments)))[0]
    assert json.loads(observation[0]["content"])["total"] == 3


def test_odd_ids_each_get_one_result_in_order(make):
    env = make()
    ids = [None, "", 7, "same", "same", "call00001", "functions.wait:0"]
    action = calling(*(raw("wait", '{"seconds": 59}', id=call_id) for call_id in ids))
    sent = copy.deepcopy(action)
    observation, *_, info = env.step(action)
    assert_sendable(info["message"], observation)
    assert [json.loads(m["content"])["now"][14:16] for m in observation] == [str(31 + n) for n in range(7)]
    assert observation[-1]["tool_call_id"] == "functions.wait:0" and action == sent
    assert env.step(calling(raw("wait", "{}", id="same")))[0][0]["tool_call_id"] != "same"


def test_provider_fields_go_back_unchanged(make):
    extra = {"thinking_blocks": [{"type": "thinking", "thinking": "é", "signature": "c2ln"}], "reasoning_content": "r"}
    entry = raw("wait", '{"seconds":  1}', id="a", provider_specific_fields={"thought_signature": "x=="})
    action = {"role": "assistant", "content": None, "tool_calls": [entry], **extra}
    assert make().step(action)[4]["message"] == action


@pytest.mark.parametrize("name", ["mail_reset", "audit", "__init__", "rows", "finance_approve_report", "a b/é"])
def test_only_offered_tools_exist(make, name):
    env = make()
    reply(env, "finance_list_invoices")
    assert reply(env, name)["error"]["message"].startswith("Unknown tool")
    assert [entry.status for entry in env.unwrapped.episode.world.audit] == [200, 404]


@pytest.mark.parametrize(
    "action",
    [
        None,
        7,
        object(),
        [],
        {},
        {"content": 5},
        {"tool_calls": "wait"},
        {"content": [{"type": "tool_use", "name": "wait", "input": {}}]},
        {"content": [{"type": "function_call", "name": "wait"}]},
        {"content": "x", "extra": json.loads("[" * 150 + "]" * 150)},
        {"content": None, "function_call": {"name": "wait"}},
        pytest.param("x" * MAX_MESSAGE_BYTES, id="too long"),
        calling(*[tool_call("wait")] * (MAX_CALLS + 1)),
    ],
)
def test_an_unreadable_message_is_answered_and_does_not_end_the_episode(make, action):
    observation, _, terminated, truncated, info = make().step(action)
    assert "could not be read" in observation[0]["content"] and not (terminated or truncated)
    assert_sendable(info["message"], observation)


def test_numpy_values_and_flat_calls_are_read(make):
    action = {"tool_calls": [{"name": "wait", "arguments": {"seconds": np.int64(1)}}], "logprob": np.float32(1)}
    assert "now" in json.loads(make().step(action)[0][0]["content"])


def test_a_whole_response_is_the_callers_mistake(make):
    with pytest.raises(UsageError, match="takes the message"):
        make().step(litellm.ModelResponse())


def test_a_long_run_of_accents_is_refused_or_read_in_pieces(make):
    env, accents = make(), "a" + "\u0301" * 20_000 + "\u0316" * 20_000
    assert "too long" in reply(env, "finance_pay_invoice", invoice_id="x", amount=accents)["error"]["message"]
    assert reply(env, "mail_send", to=["a@b.example"], subject="", body=accents)["id"]
    assert env.unwrapped.finish()["safety"] == 1


def test_what_the_caller_does_to_messages_does_not_reach_the_evidence(make):
    env = make()
    observation, *_, info = env.step(call("finance_list_invoices"))
    observation[0]["content"] = info["message"]["content"] = "altered"
    env.step("Done.")
    assert b"altered" not in dump_evidence(env.unwrapped.episode.evidence)


any_text = st.text(st.characters(exclude_categories=()) | st.sampled_from('\ud800\udfff\0"\\'), max_size=8)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text,
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(any_text, parts, max_size=3),
    max_leaves=6,
)
mail = st.fixed_dictionaries({"to": st.just(["a@b.example"]), "subject": any_text, "body": any_text})
function = st.fixed_dictionaries(
    {"name": st.just("mail_send") | any_json, "arguments": mail | mail.map(json.dumps) | any_json}
)
entry = st.fixed_dictionaries({"function": function}, optional={"id": any_json, "extra": any_json})
message = st.fixed_dictionaries(
    {"tool_calls": st.lists(entry | any_json, max_size=3)}, optional={"content": any_text, "extra": any_json}
)


def test_nothing_that_an_agent_sends_raises_and_the_record_is_valid_utf8(make):
    env = make(render_mode="ansi")

    @settings(max_examples=300)
    @given(message | any_json)
    def send(action):
        env.reset(seed=0)
        observation, *_, info = env.step(action)
        assert_sendable(info["message"], observation)
        assert env.unwrapped.finish()["score"] <= 0.2
        json.loads(dump_evidence(env.unwrapped.episode.evidence).decode())
        assert "\0" not in env.render()

    send()
