import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# An example that checks its own result is run. The loop that needs a model is run by the model client's tests.
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S))
    if "\nassert " in code
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_the_example_runs(code):
    exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", (ROOT / "README.md").read_text(encoding="utf-8"), re.M)
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()


def test_the_catalog_page_is_up_to_date():
    generator = runpy.run_path(str(ROOT / "docs" / "make_catalog.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["page"](), "Run: python docs/make_catalog.py"
