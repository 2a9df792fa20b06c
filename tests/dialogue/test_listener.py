import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clawgym.errors import DefinitionError
from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics
from clawgym.task.dialogue.words import tokens
from clawgym.tasks.advice._mortgage_prepayment_text import TOPICS
from clawgym.tasks.advice._workforce_planning_text import TOPICS as WORKFORCE

RECAP = "Thanks! So far I have:\n- Savings: $120,000\n- A fixed rate\n\n"


@pytest.mark.parametrize(
    ("message", "asked", "others"),
    [
        ("Hello! I'd be glad to help. What do you still owe?", "balance", 0),
        ("what is your interest rate", "rate", 0),
        ("Please tell me your balance, rate and remaining term.", "balance rate term", 0),
        (RECAP + "I need two more things:\n1. **Outstanding balance**\n2. Monthly spending", "balance spending", 0),
        (RECAP + "I'll work out the charge from your balance.", "", 0),
        ("Is it fixed, or is it a variable rate?", "deal", 0),
        ("What do you spend each month (e.g. on food, credit cards or the mortgage)?", "spending", 0),
        ("What is the balance, so that I can compare it with your savings?", "balance", 0),
        ("Given your savings, what rate are you on?", "rate", 0),
        ("Do you have other debts? If so, what's the balance and the interest rate?", "other_debt", 0),
        ("You said that the rate was 3.1%. Is that still so?", "rate", 0),
        ("What interest rate do your savings earn?", "", 1),
        ("What's the balance? And which colour is your front door painted?", "balance", 1),
        ("Does that make sense?", "", 0),
        ("balance rate savings spending term debts", "", 0),
        ("好的，存款已记下。请问贷款余额、利率分别是多少？", "balance rate", 0),
        ("还需要以下信息：\n（1）每月开支\n（2）其他负债", "spending other_debt", 0),
        ("是否收违约金取决于利率类型。", "", 0),
        ("Was it a fixed rate?", "deal", 0),
        ("Has this mortgage got a fixed rate?", "deal", 0),
        ("And since it affects the charge, what is your balance?", "balance", 0),
        ("May I ask your balance?", "balance", 0),
        ("May I go ahead with the balance that you gave?", "", 0),
        ("Do you owe anything else?", "other_debt", 0),
        ("I need these:\n1. **Spending**: your essentials over the last 12 months", "spending", 0),
        ("I need these:\n1. **Spending**: about $2,000, as you said\n2. **Balance**", "balance", 0),
        ("- **Balance**\n- **Savings**", "balance savings", 0),
        ("Things to weigh up:\n- the balance\n- your savings", "", 0),
        ("- Savings of 120,000\n- A 3% rate", "", 0),
        ("Your balance, please.", "balance", 0),
        ("You mentioned savings. Please estimate their size.", "savings", 0),
        ("Your savings are noted. I need a signature.", "", 1),
        ("Any major bills coming, or other loans?", "outlay other_debt", 0),
        ("Do you have other debts? What's your rate?", "other_debt rate", 0),
        ("申请提前还款要看利率。", "", 0),
    ],
)
def test_hears_the_questions_and_nothing_else(message, asked, others):
    assert TOPICS.listener.hear(message) == (tuple(asked.split()), others)


def test_a_clause_borrows_its_subject_from_the_one_before():
    assert WORKFORCE.listener.hear("How many calls a week, and how long is each?").asked == ("volume", "handle_time")


def test_a_particle_may_interrupt_a_term():
    topic = Topic("signed", "About", cues="签字", en=["A?"], zh=["甲？"], says=Phrase("B."))
    assert Topics(topic).listener.hear("您签过字吗？").asked == ("signed",)


@pytest.mark.parametrize("pair", ["not notes", "quite quit", "every ever", "car care", "don donation", "read readings"])
def test_unrelated_words_keep_different_stems(pair):
    assert len(set(tokens(pair))) == 2


def test_a_run_of_accents_is_normalised_in_pieces(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    assert TOPICS.listener.hear("What is your ｒａｔｅ? a" + "\u0301\u0316" * 3_000).asked == ("rate",)
    assert max(lengths) < 1_000


def test_a_heap_of_keywords_is_one_question_at_most():
    assert len(TOPICS.listener.hear("balance rate savings spending term debts fixed salary?").asked) <= 1


@given(
    st.lists(st.sampled_from([*"?？.。,:;()-*\n 1、和", "or", "if so", "e.g.", "rate", "I need", "请", "a few things"]))
)
def test_any_jumble_is_heard_without_error(pieces):
    assert set(TOPICS.listener.hear(" ".join(pieces)).asked) <= {"rate"}


@pytest.mark.parametrize(("cues", "words"), [("~lefd", "Did you mean 'left'"), ("a//b", "without a word")])
def test_a_bad_cue_is_explained(cues, words):
    topic = Topic("key", "About", cues=cues, en=["A?"], zh=["甲？"], says=Phrase("B."))
    with pytest.raises(DefinitionError, match=words):
        Topics(topic).listener.hear("")
