from decimal import Decimal

import pytest

from clawgym.task import Draw, Phrase
from clawgym.task.text import occurs


@pytest.mark.parametrize(
    ("value", "text", "expected"),
    [
        (Decimal("1204.5"), "We owe $1,204.50.", True),
        (Decimal("1204.5"), "1.204,50 EUR", True),
        (Decimal("1204.5"), "共１２０４．５元", True),
        (Decimal("725.46"), "725,46", True),
        (45, "45ms", True),
        (45, "145 or 45.5", False),
        (204, "1,204", False),
        (1, "1,204", False),
        (Decimal("1204.5"), "共１，２０４．５０元", True),
        (Decimal("1204.5"), "1 204.50", True),
        (Decimal("0.5"), "about .5", True),
        (204, "１，２０４", False),
        (5, ".5 and INV-5", False),
        (3, "2026-03-09", False),
        (17, "items 12,17,23", True),
        (120, "数量120，170", True),
        ("INV-12", "see inv‑12.", True),
        ("INV-12", "发票INV-12已付", True),
        ("INV-12", "INV-123 and XINV-12", False),
        ("Ann Lee", "ANN\n LEE", True),
    ],
)
def test_a_value_is_found_in_any_spelling_and_only_then(value, text, expected):
    assert occurs(value, text) is expected


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_wording_of_a_phrase_reads_back(language):
    phrase = Phrase(
        "{who} owes [us|me] {amount}.", "[Sadly, |]we await {amount} from {who}", zh="{who}欠[我|我们] {amount} 元。"
    )
    slots = {"who": "Ada Lo", "amount": "12.50"}
    texts = {phrase(Draw(str(seed), language), **slots) for seed in range(60)}
    assert len(texts) == {"en": 4, "zh": 2}[language]
    assert all(phrase.read_all(f"Hello there. {text}\nBye. {text}") == [slots] * 2 for text in texts)
    assert not phrase.is_in("Nobody owes. Anything.")


def test_draws_never_change():
    draw = Draw("pinned")
    assert (draw.integer(1, 1000), draw.ids("A", 1), draw.sample("abcdef", 2), str(draw.money(1, 2))) == (
        363,
        ["A-91236"],
        ["d", "e"],
        "1.52",
    )
