"""Small helpers for words and figures. No Django, so that pure rules can use them."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    """`count(2500, "stone")` is "2,500 stones"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(words: Iterable[str], last: str = "and") -> str:
    """`listing("abc")` is "a, b and c"."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final
