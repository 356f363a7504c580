"""Fitting a long name into a small space without cutting it."""

from textwrap import wrap


def fit(words: str, width: int, most_lines: int) -> tuple[list[str], float]:
    """The words in at most so many lines, and the scale that makes them `width` letters wide."""
    needed = width
    while len(lines := wrap(words, needed)) > most_lines:
        needed += 1
    return lines or [""], width / needed
