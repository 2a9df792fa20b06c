from itertools import combinations

import numpy as np
import pytest

from clawgym.runs.statistics import drop_p, family_interval, holm, paired_p, pass_at_k, pass_hat_k


@pytest.mark.parametrize("k", range(1, 6))
@pytest.mark.parametrize("passes", range(6))
def test_pass_rates_equal_a_count_over_every_choice_of_k_trials(passes, k):
    choices = list(combinations([True] * passes + [False] * (5 - passes), k))
    assert pass_at_k(5, passes, k) == pytest.approx(np.mean([any(choice) for choice in choices]))
    assert pass_hat_k(5, passes, k) == pytest.approx(np.mean([all(choice) for choice in choices]))


def test_pass_rates_are_undefined_with_fewer_than_k_trials():
    assert pass_at_k(2, 2, 3) is None
    assert pass_hat_k(2, 2, 3) is None


def test_one_family_gives_no_interval():
    assert family_interval(np.array([50.0, 0]), np.array([100.0, 0])) is None


@pytest.mark.parametrize(("passes", "clopper_pearson"), [(0, (0, 0.3085)), (3, (0.0667, 0.6525)), (10, (0.6915, 1))])
def test_ten_all_or_nothing_families_give_the_exact_binomial_interval(passes, clopper_pearson):
    totals = np.repeat([4.0, 0], [passes, 10 - passes])
    assert family_interval(totals, np.full(10, 4.0)) == pytest.approx(clopper_pearson, abs=0.015)


@pytest.mark.parametrize("families", [2, 5, 20, 70])
@pytest.mark.parametrize(("a", "b"), [(0.3, 0.3), (2, 2), (1.9, 0.1)], ids=["split", "middling", "high"])
def test_intervals_cover_the_truth(families, a, b):
    rng = np.random.default_rng(1)
    intervals = []
    for _ in range(200):
        sizes = rng.integers(1, 7, families)
        totals = rng.binomial(sizes, rng.beta(a, b, families))
        intervals.append(family_interval(totals.astype(float), sizes.astype(float)))
    assert np.mean([low <= a / (a + b) <= high for low, high in intervals]) >= 0.93
    if families == 70:  # and not by being wide
        assert np.mean([high - low for low, high in intervals]) < 0.25


def test_intervals_cover_the_truth_when_a_few_families_hold_most_tasks():
    rng = np.random.default_rng(4)
    sizes = np.repeat([100.0, 2], [3, 40])
    intervals = [family_interval(sizes * (rng.uniform(size=43) < 0.7), sizes) for _ in range(200)]
    assert np.mean([low <= 0.7 <= high for low, high in intervals]) >= 0.93


def test_too_few_families_give_no_p():
    assert paired_p(np.full(5, 100.0)) is None
    assert paired_p(np.ones(6)) == 2 / 64
    assert paired_p(np.zeros(30)) == 1
    assert 0 < paired_p(np.ones(60)) < 0.001


def rejections(families, advantage, rounds):
    """Two agents, each with its own strong families."""
    rng = np.random.default_rng(2)
    found = []
    for _ in range(rounds):
        trials = 3 * rng.integers(1, 7, families)
        first, second = (rng.binomial(trials, rng.beta(a, 1, families)) for a in (1 + advantage, 1))
        found.append(paired_p((first - second) / 3) <= 0.05)
    return np.mean(found)


@pytest.mark.parametrize(("families", "rounds"), [(6, 1000), (10, 1000), (30, 300)])
def test_the_paired_test_holds_its_size(families, rounds):
    assert rejections(families, 0, rounds) <= 0.07


def test_the_paired_test_finds_a_real_difference():
    assert rejections(30, 3, 40) >= 0.85


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])
    assert holm([]) == []


def drops_found(instances, kept, rounds):
    rng = np.random.default_rng(3)
    found = []
    for _ in range(rounds):
        scores = [
            (list(rng.binomial(2, skill, 3) / 2), list(rng.binomial(2, skill * kept, rng.integers(2, 4)) / 2))
            for skill in rng.uniform(size=instances)
        ]
        found.append(drop_p(scores, resamples=199) <= 0.05)
    return np.mean(found)


@pytest.mark.parametrize("instances", [1, 4, 20])
def test_the_drop_test_holds_its_size(instances):
    assert drops_found(instances, kept=1, rounds=400) <= 0.07


def test_the_drop_test_finds_a_drop_and_not_a_rise():
    assert drops_found(20, kept=0.5, rounds=50) >= 0.9
    assert drop_p([([1] * 4, [0] * 4)]) == 1 / 70
    assert drop_p([([1] * 3, [0] * 3), ([1], [0.5])]) == 1 / 40
    assert drop_p([([1], [0])] * 12 + [([0], [1])] * 4) == pytest.approx(0.0384, abs=0.01)  # a sign test
    assert drop_p([([0] * 4, [1] * 4)]) == 1
