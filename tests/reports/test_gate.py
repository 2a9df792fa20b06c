import pytest
from reports.made_runs import store, task

PASS, FAIL, USAGE, OUTAGE = range(4)


@pytest.mark.parametrize(
    ("outcomes", "flags", "code"),
    [
        (["PPP", "PPF"], [], PASS),
        (["PPP"] * 7 + ["PPF"] * 3, ["--min-pass", 0.7], PASS),
        (["PPP", "PPF"], ["--min-pass", 0.6], FAIL),
        (["PPP", "PPF"], ["--min-pass", 0.6, "--k", 1], PASS),
        (["PPP", "PPV"], [], FAIL),
        (["V??", "???"], [], FAIL),
        (["P??", "???"], ["--min-pass", 0.9], OUTAGE),
        (["PPP", "PP."], [], OUTAGE),
        (["???"], ["--min-coverage", 0], OUTAGE),
        (["F??", "???"], ["--min-pass", 0.9], FAIL),
        (["PPP", "PP?"], ["--min-coverage", 0.8, "--min-pass", 0.5], PASS),
        (["PPP", "PP?"], ["--min-coverage", 0.8, "--min-pass", 0.9], OUTAGE),
        (["PPP"], ["--min-pass", 90], USAGE),
        (["PPP"], ["--min-coverage", "nan"], USAGE),
        (["PPP"], ["--min-pass", 1, "--k", 4], USAGE),
    ],
)
def test_exit_codes(tmp_path, clawgym, outcomes, flags, code):
    assert clawgym("gate", store(tmp_path / "run", outcomes), *flags).code == code


@pytest.mark.parametrize(
    ("before", "after", "code", "reason"),
    [
        (["PPP"], ["FFF"], FAIL, "a significant drop (p 0.050)"),
        (["P"], ["F"], FAIL, "a collapse"),
        (["H"], ["F"], FAIL, "a collapse"),
        (["H", "F"], ["F", "F"], FAIL, "a collapse"),
        (["P"] * 5, ["P"] + ["F"] * 4, FAIL, "a collapse"),
        (["PPP"] * 40, ["PPP"] * 39 + ["FFF"], FAIL, "a significant drop"),
        (["PPP"] * 40, ["PPH"] * 8 + ["PPP"] * 32, FAIL, "a significant drop"),
        (["PPP"], ["PPF"], PASS, "no significant drop"),
        (["PPF", "PFF"] * 20, ["PFF", "PPF"] * 19 + ["PFF"] * 2, PASS, "no significant drop"),
        (["FFF"] * 9, ["PPPPP"] * 9, PASS, "no significant drop"),
        (["FFF"], ["FFF"], PASS, "no significant drop"),
        (["PP?"], ["PPP"], OUTAGE, "The baseline's coverage is 2/3"),
        (["PPP"] * 9, ["F??"] * 9, OUTAGE, "Coverage is 9/27"),
    ],
)
def test_against_a_baseline(tmp_path, clawgym, before, after, code, reason):
    ended = clawgym("gate", store(tmp_path / "new", after), "--baseline", store(tmp_path / "old", before))
    assert ended.code == code
    assert reason in ended.out


def test_a_baseline_graded_differently_is_refused(tmp_path, clawgym):
    baseline = store(tmp_path / "old", ["PPP"], settings={"max_steps": 5})
    ended = clawgym("gate", store(tmp_path / "new", ["PPP"]), "--baseline", baseline)
    assert ended.code == USAGE
    assert "max_steps none against 5" in ended.err


def test_each_run_of_a_sweep_meets_its_own_baseline(tmp_path, clawgym):
    for sweep, outcomes in ("old", ["PPP", "RRR"]), ("new", ["PPP", "EEE"]):
        for rate, outcome in zip((0, 0.4), outcomes, strict=True):
            store(tmp_path / sweep / str(rate), [outcome], settings={"fault_rate": rate})
    ended = clawgym("gate", tmp_path / "new", "--baseline", tmp_path / "old")
    assert ended.code == FAIL
    assert "PASS: 0 in" in ended.out
    assert "FAIL: 0.4 in" in ended.out


@pytest.mark.parametrize(("outcome", "sandboxes", "code"), [("PPP", ["docker"], USAGE), ("...", [], OUTAGE)])
def test_another_sandbox_is_no_baseline_and_none_is_an_outage(tmp_path, clawgym, outcome, sandboxes, code):
    tasks = [task(0, needs=["shell"])]
    baseline = store(tmp_path / "main", ["PPP"], tasks=tasks, sandboxes=["bubblewrap"])
    run = store(tmp_path / "run", [outcome], tasks=tasks, sandboxes=sandboxes)
    assert clawgym("gate", run, "--baseline", baseline).code == code
