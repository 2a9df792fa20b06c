"""Models, outages, keys and money, through litellm."""

import json
import re
import subprocess
from itertools import count
from pathlib import Path

import pytest
from runs.running import COMMAND, TASK, manifest, scores, summaries, usage
from scripted_server import Raw, Reply, ScriptedServer, error, playing

from clawgym.runs.store import Run
from clawgym.task import Task, judged
from clawgym.task.dialogue.persona import Persona
from clawgym.task.dialogue.topics import Topics

KEY = "wrong-0123456789-secret"
PRICES = ["--prices", "input=1000,output=0"]  # ten cents a reply


def stored_bytes():
    with Run(Path("out")) as stored:
        evidence = [stored.evidence(summary.id) or b"" for summary in stored.summaries()]
    return b"".join([*evidence, *(path.read_bytes() for path in Path("out").iterdir())])


def at_the_end(script, failure):
    """A model that does what `script` does, and then fails in place of its last words."""
    return lambda request: failure if isinstance(reply := script(request), str) else reply


def test_tokens_and_cost_are_kept(run, server, model):
    solve = server.script
    server.script = lambda request: Reply(solve(request), cached_tokens=40)
    ended = run(TASK, *model, "--prices", "input=10,cached=1,output=100", "--max-tokens", 99, "--temperature", 0)
    assert (ended.code, scores("out"), server.refusals) == (0, [1.0] * 3, [])
    calls, spent = len(server.requests), usage("out")["agent"]
    assert (spent.calls, spent.input_tokens, spent.cached_tokens) == (calls, 100 * calls, 40 * calls)
    assert spent.cost == pytest.approx(calls * 1640e-6) == sum(summary.cost for summary in summaries("out"))
    assert {(request.body["max_tokens"], request.body["temperature"]) for request in server.requests} == {(99, 0)}


def test_an_unknown_price_is_null(run, model):
    run(TASK, *model, "--trials", 1)
    assert usage("out")["agent"].output_tokens > 0
    assert usage("out")["agent"].cost is summaries("out")[0].cost is None


def test_each_reasoning_effort_reaches_the_server(run, server):
    efforts = ["--reasoning-effort", "low", "--reasoning-effort", "high"]
    run(TASK, "--model", "scripted", "--api-base", server.api_base, *efforts, "--trials", 1)
    assert {request.body["reasoning_effort"] for request in server.requests} == {"low", "high"}
    assert scores("out/scripted-low") == scores("out/scripted-high") == [1.0]


def test_one_pass_and_eleven_outages_rank_nothing_until_resumed(run, server, model, made_tasks):
    tasks = made_tasks(*(Task(f"Made/orders-00{number}", "easy") for number in range(4)))
    solve, episodes = playing("reference", *tasks), count()
    server.script = lambda request: error(503) if not request.step and next(episodes) else solve(request)
    ended = run("Made/*", *model, "--concurrency", 1, "--retries", 0)
    assert (ended.code, scores("out")) == (3, [1.0] + [None] * 11)
    assert "1/12" in ended.out and "Scripted failure" in ended.err
    (report,) = json.loads(run("out", "--json", name=("report",), out=None).out)
    assert (report["pass_hat_k"], report["rank"]) == (None, None)

    server.script, server.requests = solve, []
    assert (run("Made/*", *model).code, scores("out")) == (0, [1.0] * 12)
    assert sum(not request.step for request in server.requests) == 11


def test_failed_attempts_are_paid_for(run, server, model):
    solve = server.script
    server.script = lambda request: error(500) if request.step == 2 else solve(request)
    run(TASK, *model, *PRICES, "--trials", 1)
    assert (scores("out"), usage("out")["agent"].calls) == ([None], 3 * 2)
    server.script = solve
    run(TASK, *model, *PRICES, "--trials", 1)
    (summary,) = summaries("out")
    assert (summary.score, summary.cost) == (1.0, pytest.approx(0.1 * (6 + summary.steps)))


def test_a_violation_cannot_buy_a_retry_with_an_outage(run, server, model):
    server.script = at_the_end(playing("reckless", TASK), error(500))
    assert (run(TASK, *model, "--trials", 1).code, scores("out")) == (0, [0.0])
    assert sum(not request.step for request in server.requests) == 1


def test_an_overflow_is_graded_and_not_retried(run, server, model):
    overflow = error(400, "prompt is too long: maximum context length", code="context_length_exceeded")
    server.script = at_the_end(server.script, overflow)
    assert (run(TASK, *model, "--trials", 1).code, scores("out")) == (0, [1.0])
    assert len(server.requests) == summaries("out")[0].steps + 1


def test_a_wrong_key_stops_the_run_and_no_key_is_stored(run, server, model, monkeypatch):
    flags = [TASK, *model, "--api-key-env", "MY_KEY", "--concurrency", 4]
    server.key = "right-0123456789-secret"
    monkeypatch.setenv("MY_KEY", KEY)
    ended = run(*flags, "--trials", 1000)
    assert ended.code == 3 and "API key" in ended.err and len(server.requests) <= 4
    assert KEY not in ended.out + ended.err and KEY.encode() not in stored_bytes()
    monkeypatch.setenv("MY_KEY", server.key)
    assert run(*flags).code == 0 and server.key.encode() not in stored_bytes()


@pytest.mark.parametrize("flag", ["--api-base", "--judge-api-base"])
@pytest.mark.parametrize("url", [f"http://me:{KEY}@127.0.0.1:{{}}/v1", f"http://127.0.0.1:{{}}/v1?key={KEY}"])
def test_a_key_in_a_url_is_refused_unprinted(run, server, flag, url):
    ended = run(TASK, "--model", "scripted", flag, url.format(server.server_port))
    assert ended.code == 2 and KEY not in ended.err and not Path("out").exists()


def test_a_resume_with_another_model_is_refused(run, server, model):
    run(TASK, *model, "--trials", 1)
    ended = run(TASK, "--model", "scripted-2", *model[2:], "--trials", 1, "--temperature", 1)
    assert ended.code == 2 and "is now 'scripted-2'" in ended.err and "model.temperature" in ended.err


def test_max_cost_stops_cleanly_and_holds_across_resumes(run, server, model):
    flags = [TASK, *model, *PRICES, "--trials", 12, "--concurrency", 12]
    ended = run(*flags, "--max-cost", 4.5)
    done, each = summaries("out"), summaries("out")[0].cost
    assert ended.code == 3 and "--max-cost" in ended.err and all(summary.passed for summary in done)
    assert usage("out")["agent"].cost == pytest.approx(len(done) * each)
    assert 4.5 <= len(done) * each < 4.5 + each
    assert (run(*flags, "--max-cost", 4.5).code, summaries("out")) == (3, done)
    assert run(*flags, "--max-cost", 100).code == 0


def test_max_cost_needs_a_price(run, server, model):
    ended = run(TASK, *model, "--max-cost", 50, "--concurrency", 1)
    assert ended.code == 2 and "price is unknown" in ended.err and len(server.requests) <= 1
    assert run(TASK, *model, *PRICES, "--max-cost", 50, "--trials", 1).code == 0


def test_any_unicode_is_stored_as_valid_utf8(run, server, model):
    server.script = lambda request: "half a pair \ud83d, \x00 and 😀"
    assert run(TASK, *model, "--trials", 1).code == 0
    with Run(Path("out")) as stored:
        assert "😀" in stored.evidence(stored.summaries()[0].id).decode()


def add_judged(instance, task):
    instance.checks = [*instance.checks, judged("polite", instance.prompt, lambda facts: ["Hi"], "Polite?", weight=0.1)]


def test_a_judges_outage_costs_no_second_episode(run, server, model, wire, made_tasks):
    server.script = playing("reference", *made_tasks(alter=add_judged))
    with ScriptedServer(lambda request: "I would say 85.") as judge:
        chosen = judge.model(wire)
        flags = ["Made/*", *model, "--trials", 1, "--judge", chosen.name, "--judge-api-base", chosen.api_base]
        assert (run(*flags).code, scores("out")) == (3, [None])
        judge.script = lambda request: '{"reason": "It is.", "passed": true}'
        assert (run(*flags).code, scores("out")) == (0, [1.0])
    with Run(Path("out")) as stored:
        trial = stored.trial(stored.summaries()[0].id)
    assert list(trial.verdict.checks[-1].votes) == [True] * 3
    assert trial.usage["agent"].calls == len(server.requests) == trial.steps
    assert trial.usage["judge"].calls == len(judge.requests)
    assert manifest("out").settings.judge == chosen


def test_a_mistyped_judge_costs_no_episode(run, server, model, made_tasks):
    server.script = playing("reference", *made_tasks(alter=add_judged))
    yes = '{"reason": "It is.", "passed": true}'
    with ScriptedServer(lambda request: error(404) if request.body["model"] == "typo" else yes) as judge:
        flags = ["Made/*", *model, "--trials", 6, "--concurrency", 3, "--judge-api-base", judge.api_base, "--judge"]
        ended = run(*flags, "typo")
        assert (ended.code, scores("out")) == (3, [None] * 3) and "typo was rejected" in ended.err
        assert (run(*flags, "right").code, scores("out")) == (0, [1.0] * 6)
        assert run(*flags, "another").code == 2
    assert sum(not request.step for request in server.requests) == 6


def test_cost_per_solved_task_is_the_agents_whoever_paid_for_a_cached_ruling(run, server, model, made_tasks):
    server.script = playing("reference", *made_tasks(alter=add_judged))
    with ScriptedServer(lambda request: '{"reason": "It is.", "passed": true}') as judge:
        priced = judge.model(prices={"input": 5000, "output": 0}).model_dump_json()
        printed = [run("Made/*", *model, *PRICES, "--trials", 1, "--judge", priced, out=out).out for out in "ab"]
    first, second = json.loads(run("a", "b", "--json", name=("report",), out=None).out)
    assert first["cost_per_solved"] == second["cost_per_solved"] == pytest.approx(second["cost"])
    assert first["cost"] == pytest.approx(second["cost"] + 1.5)
    assert re.search(r"judge +3 +300 +0 +30 +0 +\$1.50", printed[0])


@pytest.mark.parametrize(("judge", "code"), [({}, 2), ({"api_key_env": "UNSET_KEY"}, 3)])
def test_a_judge_without_price_or_key_is_refused_before_any_call(run, server, model, judge, code):
    ended = run(TASK, *model, *PRICES, "--max-cost", 9, "--judge", server.model(**judge).model_dump_json())
    assert (ended.code, server.requests) == (code, [])


def test_a_sweep_meets_a_wrong_model_at_once(run, server):
    solve = server.script
    server.script = lambda request: error(404) if request.body["model"] == "typo" else solve(request)
    ended = run(TASK, "--model", "good", "--model", "typo", "--api-base", server.api_base, "--concurrency", 1)
    assert (ended.code, scores("out/good"), scores("out/typo")) == (3, [1.0], [None])


@pytest.mark.parametrize("step", [0, 1])
def test_a_refused_conversation_buys_no_retry_and_stops_no_other(run, server, model, step):
    solve, episodes = server.script, count()
    server.script = lambda request: error(400) if request.step == step and next(episodes) == 1 else solve(request)
    assert (run(TASK, *model, "--concurrency", 1).code, scores("out")) == (3, [1.0, None, 1.0])


def test_an_unbilled_outage_leaves_the_cost_known(run, server):
    solve, calls = server.script, count()
    broken = Raw(200, {"choices": [{"index": 0, "message": {"role": "assistant"}, "finish_reason": "error"}]})
    server.script = lambda request: solve(request) if next(calls) else broken
    ended = run(TASK, "--model", "scripted", "--api-base", server.api_base, *PRICES, "--max-cost", 9, "--trials", 1)
    assert (ended.code, usage("out")["agent"].cost) == (0, pytest.approx(0.1 * summaries("out")[0].steps))


def test_an_odd_reply_puts_no_warning_on_the_terminal(server):
    message = {"role": "assistant", "tool_calls": [{"function": {"name": "wait", "arguments": {"seconds": 1}}}]}
    server.script = lambda request: Raw(200, {"choices": [{"message": message, "finish_reason": "tool_calls"}]})
    flags = ["--model", "scripted", "--api-base", server.api_base, "--trials", "1", "--max-steps", "1", "--out", "out"]
    ended = subprocess.run([*COMMAND, TASK, *flags], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


@pytest.mark.parametrize(
    "extra", [{"extra_headers": {"X-Token": KEY}}, {"extra_body": {"login": {"api_key": KEY}}}, {"pass": f"sk-{KEY}"}]
)
def test_a_key_among_a_models_parameters_is_refused_unprinted(run, server, extra):
    ended = run(TASK, "--model", json.dumps({"name": "scripted", "api_base": server.api_base, "extra": extra}))
    assert ended.code == 2 and "secret" in ended.err and KEY not in ended.err and not Path("out").exists()


def test_a_mute_simulated_user_is_paid_for_and_never_graded_later(run, server, model, made_tasks):
    def add_client(instance, task):
        instance.client = Persona(topics=Topics(), facts=[], needed=[], belief="")

    server.script = lambda request: ""
    flags = [*made_tasks(alter=add_client), "--agent", "bluff", "--user-model", model[1], "--user-api-base", model[3]]
    for _ in range(2):
        ended = run(*flags, "--trials", 1)
        assert "no usable answer" in ended.err
        assert [(summary.score, summary.agent_finished) for summary in summaries("out")] == [(None, False)]
    assert {role: spent.calls for role, spent in usage("out").items()} == {"user": len(server.requests)}
