"""Small helpers for words and figures. No Django, so that pure rules can use them."""

import unicodedata
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

# Letters that Unicode does not split into a base and an accent, and the hyphen.
# static/js/fold.js holds the same table.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "þ": "th", "æ": "ae", "œ": "oe"}
    | {"-": " "}
)
# These go before normalising, which would turn ´ into a space and an accent.
_NO_APOSTROPHES = str.maketrans("", "", "'’‘ʼ`´′＇｀")


def count(number: int, noun: str, plural: str = "") -> str:
    """`count(2500, "stone")` is "2,500 stones"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def short_day(day: date) -> str:
    """Such as "Sun 3 Jan 2027"."""
    return f"{day:%a} {day.day} {day:%b %Y}"


def listing(words: Iterable[str], last: str = "and") -> str:
    """`listing("abc")` is "a, b and c"."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


@lru_cache(maxsize=16_384)
def fold(text: str) -> str:
    """A name as it is searched: `fold("Zoë O’Brien")` is "zoe obrien"."""
    letters = (
        unicodedata.normalize("NFKD", text.translate(_NO_APOSTROPHES)).casefold().translate(_PLAIN)
    )
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def has_words(query: str, texts: Iterable[str]) -> bool:
    """Whether each word of the query is somewhere in the texts, whatever its case or accents."""
    folded = fold(" ".join(texts))
    return all(word in folded for word in fold(query).split())
