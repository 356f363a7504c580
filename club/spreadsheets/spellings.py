"""Numbers and dates as people write them. Each reader raises ValueError with what to do."""

import re
from calendar import month_name
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal

_LARGEST = 10**15
_AS_ASCII = str.maketrans("−–０１２３４５６７８９，．", "--0123456789,.")
_GROUPED = re.compile(r"([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII)
_PLAIN = re.compile(r"\d+(?:[.,]\d*)?(?:e\+?\d{1,2})?", re.ASCII)
# 75,00 and 120,0000 may be 75,000 and 120,000 mistyped. 75.00 and 75000,00 are plainly decimals.
_MISGROUPED = re.compile(r"[1-9]\d{0,2},\d\d|[1-9]\d*[.,]\d{3,}", re.ASCII)
_DOT_AND_TWO_DIGITS = re.compile(r"[1-9]\d{0,2}\.\d\d", re.ASCII)
GROUPED_BY_DOTS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+", re.ASCII)

_MONTHS = [name.lower() for name in month_name[1:]]
_TIME = re.compile(r"[t, ]+\d{1,2}:\d\d[\d:.]* ?(?:[ap]m|z|utc|[+-]\d\d:?\d\d)?$")
_PADDING = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun|of|the)[a-z]*|(?<=\d)[snrt][tdh]\b")
_DAY_AND_MONTH = re.compile(r"(\d{1,2}) ?[/.-] ?(\d{1,2}) ?[/.-] ?(?:\d{4}|\d\d)\b", re.ASCII)
_SERIAL_ZERO = date(1899, 12, 30)


def whole_number(text: str, units: Iterable[str] = (), *, dots_group: bool = False) -> int:
    """Imported numbers are never fractions, so `75,000` and `75.000` are both 75000.

    One of `units` may stand before or after it. `dots_group` says that the other numbers in its
    sheet are written like 75.000, so that 75.00 is likely to be a slip.
    """
    tidy = re.sub(r"^\((.*)\)$", r"-\1", text[:100].translate(_AS_ASCII).lower())
    words = sorted({"stone", "stones", *map(str.lower, units)}, key=len, reverse=True)
    unit = "|".join(["[$€£]", *map(re.escape, words)])
    digits = re.sub(rf"^[+-]? ?(?:{unit})? ?| ?(?:{unit})$", "", tidy)
    if match := _GROUPED.fullmatch(digits):
        number = Decimal(f"{match[1].replace(match[2], '')}.{match[3] or 0}")
    elif _MISGROUPED.fullmatch(digits) or (dots_group and _DOT_AND_TWO_DIGITS.fullmatch(digits)):
        mark = "comma" if "," in digits else "full stop"
        raise ValueError(f"may have its {mark} in the wrong place. Write it in digits alone")
    elif _PLAIN.fullmatch(digits):
        number = Decimal(digits.replace(",", "."))
    else:
        raise ValueError("is not a number")
    return exactly(-number if tidy.startswith("-") else number)


def exactly(number: Decimal) -> int:
    if not number.is_finite() or abs(number) >= _LARGEST:
        raise ValueError("is too large a number")
    if number != number.to_integral_value():
        raise ValueError("is not a whole number")
    return int(number)


def shows_day_first(text: str) -> bool | None:
    """True for 25/05/2026, False for 05/25/2026, and None if the date is ambiguous."""
    match = _DAY_AND_MONTH.match(text)
    if not match or (int(match[1]) > 12) == (int(match[2]) > 12):
        return None
    return int(match[1]) > 12


def calendar_date(text: str, day_first: bool | None = None) -> date:
    tidy = _PADDING.sub(" ", _TIME.sub("", text[:80].lower())).strip()
    parts = re.findall(r"[0-9]+|[^\W\d]+", tidy)
    if re.fullmatch(r"[3-6][0-9]{4}(?:\.0+)?", tidy):  # a date cell that lost its format
        return _SERIAL_ZERO + timedelta(days=int(parts[0]))
    if re.fullmatch(r"[0-9]{8}", tidy):
        parts = [tidy[:4], tidy[4:6], tidy[6:]]
    year, month, day = _in_order(parts, tidy, day_first)
    try:
        found = date(year + 2000 if year < 100 else year, month, day)
    except (ValueError, OverflowError):
        found = date.min
    if not 1970 <= found.year <= 2200:
        raise ValueError("is not a day of the calendar from 1970 to 2200")
    return found


def _in_order(parts: list[str], text: str, day_first: bool | None) -> tuple[int, int, int]:
    """Year, month and day."""
    numbers = [part for part in parts if part.isascii() and part.isdigit()]
    months = [
        number
        for number, name in enumerate(_MONTHS, 1)
        if any(len(part) >= 3 and name.startswith(part) for part in parts)
    ]
    if len(parts) != 3 or len(numbers) + len(months) != 3 or len(months) > 1:
        raise ValueError("is not a date. Write it like 2026-05-25")
    year_first = len(numbers[0]) == 4
    if months:
        day, year = map(int, numbers[::-1] if year_first else numbers)
        return year, months[0], day
    first, second, third = map(int, numbers)
    if year_first:
        return first, second, third
    if first > 12 or second > 12 or first == second:
        day_first = first > 12
    elif day_first is None and "." in text:  # those who write dots put the day first
        day_first = True
    if day_first is None:
        raise ValueError("could have the day or the month first. Write it like 2026-05-25")
    return (third, second, first) if day_first else (third, first, second)
