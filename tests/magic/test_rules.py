from fractions import Fraction
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magic import rules


def test_rank_1_has_3_points_and_rank_7_has_21():
    assert (rules.magic_points(1, 3), rules.magic_points(7, 3)) == (3, 21)


@pytest.mark.parametrize(
    ("words", "rank", "needed"),
    [(50, 5, 50), (50, 6, 45), (50, 7, 40), (25, 6, 23), (25, 10, 13), (25, 30, 13), (1, 10, 1)],
)
def test_spells_shorten_from_rank_6_down_to_half(words, rank, needed):
    assert rules.words_needed(words, rank, 6) == needed


@given(st.integers(0, 500), st.integers(6, 10))
def test_shortened_words_are_rounded_up(words, rank):
    assert rules.words_needed(words, rank, 6) == ceil(words * Fraction(15 - rank, 10))
