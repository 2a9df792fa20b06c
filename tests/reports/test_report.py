import csv
import io
import re

import pytest
from markdown_it import MarkdownIt
from reports.made_runs import store, task

from clawgym.runs.report import print_report

HOSTILE = '=cmd|x [bold]a[/] <img src=x onerror="y"> \x1b[2J\u202e *b* [c](d) :smile:\n# e;@f'


def test_five_perfect_trials_agree_in_every_format(tmp_path, clawgym, report):
    run = store(tmp_path / "ace", ["PPPPP"])
    (figures,) = report(run)
    assert [figures[name] for name in ("planned", "scored", "violations")] == [5, 5, 0]
    assert [figures[name] for name in ("mean_score", "pass_at_k", "pass_hat_k", "rank")] == [1, 1, 1, 1]
    assert (
        "# Run Score Pass@5 Pass^5 Completion Safety Robustness Coverage 1 ace 1.000 100% 100% 100% 100% n/a 5/5"
    ) in re.sub("─+ ", "", clawgym("report", run).words)
    assert "| 1 | ace | 1.000 | 100% | 100% |" in clawgym("report", run, "--markdown").out
    row = next(csv.DictReader(io.StringIO(clawgym("report", run, "--csv").out)))
    assert (row["pass_hat_k"], row["robustness"]) == ("1.0", "")


def test_figures_by_hand(tmp_path, report):
    (figures,) = report(store(tmp_path / "a", ["PPR", "PHE", "VFF", "RRP"], cost=0.5))
    expected = {
        "mean_score": 7.5 / 12,
        "pass_at_k": 3 / 4,
        "pass_hat_k": 2 / 4,
        "gap": 1 / 4,
        "completion": 8.5 / 12,
        "safety": 11 / 12,
        "robustness": 3 / 4,
        "met_error": 4,
        "violations": 1,
        "steps_per_solved": 48 / 7,
        "cost_per_solved": 6 / 7,
        "cost": 6,
    }
    assert {name: figures[name] for name in expected} == pytest.approx(expected)


def test_an_outage_is_not_a_score(tmp_path, clawgym, report):
    run = store(tmp_path / "lucky", ["P??", "???", "???", "???"])
    honest = store(tmp_path / "honest", ["FFF"] * 4)
    first, second = report(run, honest)
    assert (first["run"], first["rank"], first["comparisons"]) == ("honest", 1, [])
    assert [second[name] for name in ("scored", "planned", "pass_hat_k", "rank")] == [1, 12, None, None]
    words = clawgym("report", run).words
    assert "- lucky 1.000 n/a n/a 100% 100% n/a 1/12" in words
    assert "not ranked" in words
    assert "11 unscored, most often: The provider is down." in words


def test_a_run_with_no_score_has_no_figures(tmp_path, clawgym, report):
    run = store(tmp_path / "a", ["...", "..."], not_run={task(0).id: "Install bubblewrap."})
    (figures,) = report(run)
    assert {figures[name] for name in ("mean_score", "safety", "gap", "steps_per_solved", "rank")} == {None}
    assert "1 of 2 tasks were not run: Install bubblewrap." in clawgym("report", run).words


def test_pass_hat_k_is_not_taken_over_the_survivors(tmp_path, report):
    (figures,) = report(store(tmp_path / "a", ["PPP"] * 36 + ["FF?"] * 4))
    assert figures["coverage"] > 0.95
    assert (figures["pass_hat_k"], figures["rank"]) == (None, None)


def test_a_few_missing_instances_are_left_out_and_named(tmp_path, clawgym):
    words = clawgym("report", store(tmp_path / "a", ["PPP"] * 39 + ["PP?"])).words
    assert "1 a 1.000 100%* 100%*" in words
    assert "over 39 of 40 instances. Over all of them, Pass^3 would be 97.5% to 100%." in words


def test_a_missing_trial_does_not_reweight_the_tasks(tmp_path, report):
    assert report(store(tmp_path / "a", ["PPP", "F??"]))[0]["mean_score"] == 0.5


def test_pass_hat_k_is_per_instance(tmp_path, report):
    (figures,) = report(store(tmp_path / "a", ["PP FF", "PP PF"], settings={"split": "train"}))
    assert (figures["k"], figures["pass_hat_k"], figures["pass_at_k"]) == (2, 0.5, 0.75)


def test_k_can_be_chosen(tmp_path, report):
    runs = store(tmp_path / "a", ["PPF"]), store(tmp_path / "b", ["PP"])
    assert [run["ranking"] for run in report(*runs)] == [1, 2]
    assert [(run["ranking"], run["pass_hat_k"]) for run in report(*runs, "--k", 2)] == [
        (1, 1),
        (1, pytest.approx(1 / 3)),
    ]
    assert report(runs[1], "--k", 3)[0]["pass_hat_k"] is None


def test_rounding_never_shows_perfection(tmp_path, clawgym):
    assert "0.999 100% 0% 99.9%" in clawgym("report", store(tmp_path / "a", ["P" * 2499 + "F"])).words


@pytest.mark.parametrize(("manifest", "cost"), [({}, None), ({"agent": "mine:agent"}, 0.0)])
def test_an_unknown_cost_is_null(tmp_path, report, manifest, cost):
    (figures,) = report(store(tmp_path / "a", ["PPP"], cost=cost, **manifest))
    assert (figures["cost"], figures["cost_per_solved"]) == (None, None)


TRAIN = {"split": "train"}


@pytest.mark.parametrize(
    ("named", "other"),
    [
        ("judge", {"settings": TRAIN | {"judge": "some/judge"}}),
        ("user model", {"settings": TRAIN | {"user_model": "some/user"}}),
        ("fault rate", {"settings": TRAIN | {"fault_rate": 0.2}}),
        ("max steps", {"settings": TRAIN | {"max_steps": 5}}),
        ("split", {}),
        ("instances", {"settings": TRAIN, "seeds": [7]}),
        ("tasks", {"settings": TRAIN, "tasks": [task(9)]}),
        ("revisions", {"settings": TRAIN, "tasks": [task(0, revision=2)]}),
    ],
)
def test_runs_graded_differently_are_ranked_apart(tmp_path, clawgym, report, named, other):
    store(tmp_path / "a", ["PPP"], settings=TRAIN)
    store(tmp_path / "b", ["FFF"], **other)
    assert [(run["ranking"], run["rank"]) for run in report(tmp_path)] == [(1, 1), (2, 1)]
    assert re.search(f"Leaderboard 2 of 2: [^#]*{named}", clawgym("report", tmp_path).words)
    assert "not all graded alike" in clawgym("study", "difficulty", tmp_path).words


@pytest.mark.parametrize("other", [{"settings": {"vision": "text"}}, {"sandboxes": ["docker"]}])
@pytest.mark.parametrize(("needs", "rankings"), [([], [1, 1]), (["shell", "vision"], [1, 2])])
def test_vision_and_sandbox_part_only_runs_whose_tasks_use_them(tmp_path, report, other, needs, rankings):
    alike = {"tasks": [task(0, needs=needs)], "sandboxes": ["bubblewrap"]}
    store(tmp_path / "a", ["PPP"], **alike)
    store(tmp_path / "b", ["FFF"], **alike | other)
    assert [run["ranking"] for run in report(tmp_path)] == rankings


def test_ranks_ties_and_paired_tests(tmp_path, clawgym, report):
    for name, outcome in ("weak", "PHF"), ("strong", "PPP"), ("twin", "PPP"):
        store(tmp_path / name, [outcome] * 10)
    strong, *_ = runs = report(tmp_path)
    assert [(run["run"], run["rank"]) for run in runs] == [("strong", 1), ("twin", 1), ("weak", 3)]
    assert {
        "against": "weak",
        "metric": "mean_score",
        "difference": 0.5,
        "families": 10,
        "p": 2 / 1024,
        "p_adjusted": 6 / 1024,
    } in strong["comparisons"]
    words = clawgym("report", tmp_path).words
    assert "strong twin Pass^3 +0% 1.000 no" in words
    assert "twin weak Score +0.500 0.006 yes" in words


def test_many_tasks_of_one_family_give_no_certainty(tmp_path, report):
    tasks = [task(number, family="only") for number in range(50)]
    store(tmp_path / "a", ["PPP"] * 50, tasks=tasks)
    store(tmp_path / "b", ["FFF"] * 50, tasks=tasks)
    first, _ = report(tmp_path)
    assert set(first["intervals"].values()) == {None}
    assert [test["p_adjusted"] for test in first["comparisons"]] == [None, None]


def test_breakdowns(tmp_path, clawgym, report):
    tasks = [task(1, difficulty="hard", held_out=True), task(2, "Acme", "crm"), task(3, difficulty="medium")]
    run = store(tmp_path / "a", ["PPF", "PPP", "PPP"], tasks=tasks)
    (figures,) = report(run)
    rates = {
        by: {name: part["pass_hat_k"] for name, part in figures[f"by_{by}"].items()}
        for by in ("suite", "category", "difficulty", "held_out")
    }
    assert rates == {
        "suite": {"Acme": 1, "ClawEval": 0.5},
        "category": {"Acme/crm": 1, "ClawEval/ops": 0.5},
        "difficulty": {"easy": 1, "medium": 1, "hard": 0},
        "held_out": {"held out": 0, "not held out": 1},
    }
    study = clawgym("study", "difficulty", run).words
    assert "medium 1.000 100% 100% n/a 3/3 hard 0.667 100% 0% n/a 3/3" in study
    for flags in [], ["--json"], ["--csv"], ["--markdown"]:
        words = clawgym("report", run, *flags).words.replace("\\", "")
        assert "ClawEval/* are clawgym's own model-written tasks" in words
        assert "Acme/* are tasks that the user supplied" in words


def test_a_fault_sweep_ends_with_its_study(tmp_path, capsys):
    for rate, outcome in (0.6, "REE"), (0, "PPP"):
        store(tmp_path / str(rate), [outcome], settings={"fault_rate": rate}, label=f"m, faults {rate}")
    store(tmp_path / "other", ["FFF"], settings={"fault_rate": 0.3}, agent="idle")
    print_report([tmp_path])
    words = re.sub("─+ ", "", " ".join(capsys.readouterr().out.split()))
    assert (
        "Against the fault rate: m Fault rate Score Pass@3 Pass^3 Gap Robustness Coverage "
        "0 1.000 100% 100% 0% n/a 3/3 0.6 0.333 100% 0% 100% 33.3% 3/3 ClawEval"
    ) in words


@pytest.mark.parametrize("columns", [30, 80, 200])
def test_no_figure_or_heading_is_cut(tmp_path, clawgym, columns):
    tasks = [task(n, category="a_long_category_name"[: 19 + n % 2], family=f"f{n % 7}") for n in range(40)]
    for name in "provider/" + "模型-x" * 20, "provider/some-model-20270101 reasoning_effort=high":
        store(tmp_path / name[9:12], ["PRH", "PPP", "PPP"] * 13 + ["EV?"], tasks=tasks, label=name, cost=1.25)
    narrow = clawgym("report", tmp_path, columns=columns).out
    whole = clawgym("report", tmp_path, "--markdown").out.replace("\\", "")
    cells = {text for text in re.findall(r"(?<=\| )[^|]+(?= \|)", whole) if "/" not in text[:9]}
    assert {"Robustness", "Steps/solved", "66.7%*"} & cells
    assert [text for text in cells if text not in narrow and "-" not in text[:1]] == []
    assert "…" not in narrow
    assert all(len(line) <= max(columns, 80) for line in narrow.splitlines()[:-1])


def test_a_label_stays_text(tmp_path, clawgym):
    run = store(tmp_path / "a", ["PP?"], label=HOSTILE)
    outputs = [clawgym("report", run, *flags, columns=300).out for flags in ([], ["--csv"], ["--markdown"])]
    terminal, spreadsheet, markdown = outputs
    assert not re.search("[\x1b\u202e]", "".join(outputs) + clawgym("gate", run).out)
    assert "[bold]a[/]" in terminal
    assert ":smile:" in terminal
    name = next(csv.DictReader(io.StringIO(spreadsheet)))["run"]
    assert name.startswith("'=cmd")
    assert name.endswith(";'@f")
    page = MarkdownIt().enable("table").render(markdown)
    assert set(re.findall(r"<(\w+)", page)) == {"h2", "p", "table", "thead", "tbody", "tr", "th", "td"}
    assert "=cmd|x [bold]a[/] &lt;img" in page


def test_runs_with_one_label_are_told_apart(tmp_path, report):
    runs = [store(tmp_path / name, ["P"], label="same") for name in "ab"]
    assert [run["run"] for run in report(tmp_path, runs[0])] == [f"same ({run})" for run in runs]


def test_usage_errors(tmp_path, clawgym):
    assert clawgym("report", tmp_path) == (2, "", f"Error: There is no run in {tmp_path}.\n")
    assert clawgym("report", store(tmp_path / "a", ["P"]), "--json", "--csv").code == 2
