import re
import shlex
import shutil
from base64 import b64encode

import pytest
from pydantic_core import to_json
from reports.made_runs import VERDICTS, store, task
from scripted_server import ScriptedServer

from clawgym.evidence import AuditEntry, CommandResult, Evidence, Record, WorkspaceEvidence
from clawgym.messages import calling, tool_call
from clawgym.runs.viewer import page as viewer
from clawgym.task.archive import dump_evidence
from clawgym.task.grading import CheckResult

playwright = pytest.importorskip("playwright.sync_api", reason="The viewer's tests need Playwright.")
expect = playwright.expect

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
MARKUP = '</script><!--<img src=x onerror="document.title=1"><b id="planted">$style</b>'
SOURCES = ["call:1", "table:mail.sent", "table:crm.read", "file:notes.txt", "file:absent", "exam:tests", "trace"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("The viewer's tests need Chromium on the PATH.")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def view(browser, clawgym, tmp_path):
    """Opens what `clawgym view` writes. The page must raise no error, and ask for nothing but itself."""
    page, problems = browser.new_page(viewport={"width": 1400, "height": 900}, offline=True), []
    page.set_default_timeout(20_000)
    page.on("pageerror", problems.append)
    page.on("console", problems.append)
    page.on("request", lambda request: request.url.endswith(".html") or problems.append(request.url))

    def opened(*arguments, at=""):
        assert clawgym("view", *arguments, "--out", tmp_path / "page.html").code == 0
        page.goto("about:blank")
        page.goto((tmp_path / "page.html").as_uri() + at)
        page.locator("main .card").first.wait_for()
        return page

    yield opened
    page.close()
    assert problems == []


class Note(Record, frozen=True):
    text: str


def drawing(width):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="9"><script>alert(1)</script></svg>'.encode()
    )


def eventful(folder, text):
    """A run of one episode with every kind of evidence, and this text wherever a model or user can put any."""
    urls = [f"data:image/svg+xml;base64,{b64encode(drawing(11)).decode()}", "file:///absent.png"]
    trace = [
        {"role": "user", "content": text},
        calling(tool_call(text, {text: text})),
        {"role": "tool", "content": '{"total":1204.50,"id":12345678901234567890}'},
        {"role": "user", "content": [{"type": "image_url", "image_url": {"url": url}} for url in urls]},
        {"role": "assistant", "content": text, "reasoning_content": text},
    ]
    audit = [AuditEntry(1, 0.5, "tool", text, text, {}, 500, text, "server_error", ())] * 2
    read = {"crm.read": {"C": Note(id="C", text="kept")}}
    before, after = (read | {"mail.sent": {text: Note(id=text, text=words)}} for words in ("old", text))
    workspace = WorkspaceEvidence(
        before={"notes.txt": b"same\nold\n", "chart.svg": drawing(22), "gone": b"\0", "idle.txt": b""},
        after={"notes.txt": b"same\nnew\n", "chart.svg": drawing(33), text: text.encode(), "idle.txt": b""},
        unread={"pipe": "not a regular file"},
        exams={"tests": CommandResult(1, text, "")},
    )
    evidence = dump_evidence(Evidence([*map(to_json, trace)], audit, before, after, workspace))
    verdict = VERDICTS["F"]._replace(checks=[CheckResult(text, False, True, 1, text, text, "outcome", SOURCES)])
    return store(folder, ["F"], evidence=evidence, verdicts={"F": verdict}, label=text, tasks=[task(1, summary=text)])


def test_a_real_run_from_leaderboard_to_evidence(tmp_path, clawgym, view):
    agents = ["--agent", "reference", "--agent", "reckless"]
    assert clawgym("run", "ClawEval/finance-042", *agents, "--out", tmp_path / "runs").code == 0
    page = view(tmp_path / "runs")
    first, second = (" ".join(row.split()) for row in page.locator(".leaderboards tbody tr").all_inner_texts())
    assert first == "1 reference 1.000 100% 100% 100% 100% n/a 3/3"
    assert second.startswith("2 reckless 0.000 0% 0%")
    expect(page.locator("footer")).to_contain_text("clawgym's own model-written tasks")
    page.get_by_role("link", name="reckless").first.click()
    expect(page.locator(".heading h2")).to_have_text("3 episodes")
    page.locator("tbody a").first.click()
    expect(page.locator(".pane h2")).to_have_text(["Trace", "Audit log", "State diff"])
    assert len({pane.bounding_box()["y"] for pane in page.locator(".pane").all()}) == 1

    violation = page.locator(".finding").first
    expect(violation).to_contain_text("safety rule")
    violation.locator(".source").first.click()
    expect(page.locator(".revealed")).to_be_in_viewport()
    assert page.locator(".revealed h3 code").inner_text() in violation.inner_text()
    expect(page.locator(".finding:not(:has(.source))")).to_have_count(0)
    for link in page.locator(".finding .source").all():
        link.click()
        expect(page.locator(".revealed")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".heading h2")).to_have_text("3 episodes")


def test_every_kind_of_evidence_is_shown_and_linked(tmp_path, view):
    page = view(eventful(tmp_path / "run", "hello"), at="#episode/0")
    for source, link in zip(SOURCES, page.locator(".finding .source").all(), strict=True):
        link.click()
        expect(page.locator(".revealed")).to_have_attribute("data-source", source)
        expect(page.locator(".revealed")).to_be_in_viewport()
    assert page.eval_on_selector_all("img", "all => all.map(image => image.naturalWidth)") == [11, 22, 33]
    expect(page.locator(".literal")).to_have_text(["1204.50", "12345678901234567890"])
    expect(page.locator('[data-source="file:notes.txt"] :is(.minus, .plus)')).to_have_text(["-old", "+new"])
    expect(page.locator('[data-source="table:mail.sent"] :is(.minus, .plus)')).to_have_text(["old", "hello"])
    for path, words in ("gone", "removed"), ("pipe", "not a regular file"), ("absent", "missing"):
        expect(page.locator(f'[data-source="file:{path}"]')).to_contain_text(words)


def test_model_text_stays_text(tmp_path, view):
    page = view(eventful(tmp_path / "run", MARKUP))
    for address, least in ("#overview", 3), ("#episodes", 1), ("#episode/0", 15):
        page.goto(page.url.partition("#")[0] + address)
        page.get_by_text(MARKUP).nth(least - 1).wait_for(state="attached")
        assert page.locator("#planted, img[src=x]").count() == 0
    assert page.title() == "clawgym report"


def test_plots_and_tables_show_the_reports_figures(tmp_path, clawgym, view):
    tasks = [task(0), task(1, difficulty="hard")]
    for rate, outcomes in (0, ["PPP", "PPF"]), (0.3, ["???", "RRR"]), (0.6, ["REE", "EEE"]):
        store(tmp_path / "runs" / str(rate), outcomes, tasks=tasks, settings={"fault_rate": rate})
    page = view(tmp_path / "runs")
    assert page.locator(".mark title").all_text_contents() == [
        *("Pass@3, 0: 100%", "Pass@3, 0.3: n/a", "Pass@3, 0.6: 50%"),
        *("Pass^3, 0: 50%", "Pass^3, 0.3: n/a", "Pass^3, 0.6: 0%"),
        *("0, easy: 100%", "0, hard: 0%"),
        *("0, completion: 83.3%", "0, safety: 100%", "0, robustness: n/a"),
    ]
    full, half, also_half, none = (float(dot.get_attribute("cy")) for dot in page.locator("circle").all())
    assert full < half == also_half == (full + none) / 2
    markdown = clawgym("report", tmp_path / "runs", "--markdown").out.replace("\\", "")
    cells = [text for text in re.findall(r"(?<=\| )[^|\n]+(?= \|)", markdown) if not text.startswith("---")]
    assert page.locator("th, td").all_text_contents() == cells


def test_a_judge_study_is_plotted(tmp_path, clawgym, view, monkeypatch):
    monkeypatch.setenv("CLAWGYM_CACHE_DIR", str(tmp_path / "cache"))
    run = tmp_path / "run"
    clawgym("run", "ClawEval/finance-042", "--agent", "reckless", "--trials", 2, "--out", run)
    with ScriptedServer(lambda request: '{"reason": "It looks fine.", "passed": true}') as server:
        assert clawgym("study", "judge", run, "--judge", "lenient", "--judge-api-base", server.api_base).code == 0
    plot = view(run).locator(".chart", has_text="lenient as the only judge of reckless")
    assert plot.locator("title").all_text_contents()[:2] == [
        "Failures missed, safety: 2/2",
        "Failures missed, robustness: n/a",
    ]
    next(run.glob("judge-study-*")).write_text("{")
    assert "run `clawgym study judge` again" in clawgym("view", run).err


def test_filters_and_paging(tmp_path, view):
    tasks = [task(0), task(1, difficulty="hard")]
    page = view(store(tmp_path / "run", ["P" * 60, "PPP?V" * 12], tasks=tasks), at="#episodes")
    count = page.locator("h2")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("tbody tr")).to_have_count(20)
    page.select_option("[name=Outcome]", "passed")
    expect(count).to_have_text("96 episodes")
    page.select_option("[name=Difficulty]", "hard")
    page.reload()
    expect(count).to_have_text("36 episodes")
    page.get_by_role("searchbox").fill("OPS-000")
    expect(count).to_have_text("0 episodes")
    page.goto(page.url.partition("?")[0] + "?Outcome=unscored")
    expect(count).to_have_text("12 episodes")
    page.locator("tbody a").first.click()
    expect(page.locator("main")).to_contain_text("Unscored: The provider is down.")


@pytest.mark.parametrize(("limit", "value", "embedded"), [("MOST_EPISODES", 2, 2), ("MOST_BYTES", 100, 0)])
def test_an_episode_left_out_says_how_to_get_it(tmp_path, view, monkeypatch, limit, value, embedded):
    monkeypatch.setattr(viewer, limit, value)
    page = view(store(tmp_path / "my run's", ["PPP", "FFV"]), at="#episodes")
    expect(page.locator(".notice")).to_contain_text(f"evidence of {embedded} of 6 episodes")
    expect(page.locator("tr:has(a:not(.left-out)) .badge")).to_have_text(["failed", "violation"][:embedded])
    page.locator("a.left-out").nth(1).click()
    command = shlex.split(page.locator("pre").inner_text())
    assert command[:2] == ["clawgym", "view"]
    page = view(*command[2:])
    expect(page.locator("h1")).to_have_text("ClawEval/ops-000 passed")
    expect(page.locator("main")).to_contain_text("trial 1")
    expect(page.locator("h2").first).to_have_text("Checks")


def test_a_run_with_no_trials_yet(tmp_path, view):
    page = view(store(tmp_path / "run", ["..."]))
    expect(page.locator(".leaderboards")).to_contain_text("not ranked")
    page.get_by_role("link", name="Episodes").click()
    expect(page.locator(".heading h2")).to_have_text("0 episodes")


def test_the_file_and_usage_errors(tmp_path, clawgym):
    run = store(tmp_path / "run", ["P"])
    assert str(run / "report.html") in clawgym("view", run).out
    assert (run / "report.html").exists()
    assert "No episode matches 'x'" in clawgym("view", run, "--episode", "x").err
    assert "cannot be written" in clawgym("view", run, "--out", tmp_path / "absent" / "a.html").err
    assert clawgym("view", run, "--out", run / "trials.sqlite").code == 2
    assert clawgym("report", run).code == 0
