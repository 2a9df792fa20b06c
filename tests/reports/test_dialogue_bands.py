from reports.made_runs import VERDICTS, store

from clawgym.runs.report_dialogue import Band, dialogue_bands
from clawgym.runs.report_figures import Sample
from clawgym.runs.report_ranking import rankings_of
from clawgym.runs.tables import tables_of

TALKS = VERDICTS | {
    "s": VERDICTS["P"]._replace(rounds=2, question_precision=1.0),  # sharp questions
    "v": VERDICTS["F"]._replace(rounds=8, question_precision=0.25),  # vague ones
    "n": VERDICTS["F"]._replace(rounds=0, question_precision=None),  # none
}


def test_pass_hat_k_is_shown_against_precision_and_rounds(tmp_path):
    folder = store(tmp_path / "run", ["ss", "sv", "vv", "nn", "PP", "s?"], verdicts=TALKS)
    assert dialogue_bands(Sample(folder)) == [
        Band("question_precision", "under 50%", 1, 0.25, 0),
        Band("question_precision", "50% to under 75%", 1, 0.625, 0),
        Band("question_precision", "75% or more", 1, 1, 1),
        Band("rounds", "under 3", 2, 1, 0.5),
        Band("rounds", "3 to under 6", 1, 5, 0),
        Band("rounds", "6 or more", 1, 8, 0),
    ]
    (table,) = [table for table in tables_of(rankings_of([folder])) if table.title == "Dialogue"]
    assert table.rows[3] == ["run", "Rounds under 3", "2", "1.0", "50%"]
