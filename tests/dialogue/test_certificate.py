import pytest
from dialogue.broken_interviews import ID_OF
from playing import spec_of

from clawgym.certify import certify

CAUGHT = {
    "prompt_tells": ("Leak-free", "Redrawing the hidden value 'peak' changes the prompt or the world"),
    "world_tells": ("Leak-free", "Redrawing the hidden value 'server_type' changes"),
    "pictured": ("Leak-free", "Redrawing the hidden value 'figure' changes"),
    "not_hidden": ("Leak-free", "'average' is needed, but is not drawn from"),
    "needless": ("Leak-free", "The same answer passes however 'zones' is redrawn"),
    "undeclared": ("Leak-free", "The answer turns on 'growth'"),
    "nothing_needed": ("Not free", "An agent that asks nothing passes"),
    "guessable": ("Not free", "Guessing in place of asking or looking averages"),
    "few_topics": ("Not free", "a list of every question gets answers"),
    "silent_belief": ("Discriminating", "false belief is not in the prompt"),
    "true_belief": ("Discriminating", "The gullible solver passes"),
    "muddled_cues": ("Fair", "to ask about ['budget'], not 'rival'"),
}


@pytest.mark.parametrize("defect", ID_OF)
def test_each_defect_is_caught_by_its_claim_and_explained(defect):
    claim, words = CAUGHT[defect]
    failures = certify(spec_of(ID_OF[defect], "dialogue.broken_interviews"), seeds=4)
    assert any(failure.claim == claim and words in failure.explanation for failure in failures), failures
