"""Finds what a player should never read in a notice, a receipt, a refusal or the journal."""

import re

PYTHON = re.compile(
    r"\b(None|True|False)\b(?! of )"
    r"|[a-z]_[a-z]"  # The name of a field, a command or an enum's value.
    r"|\b[A-Z][a-z]\w+\.[A-Z]{3}"  # An enum's member.
    r"|\w\(|\(\)|[\[\]{}<>=]|[( ]'"  # A record, a tuple, a list, a dictionary or a quoted string.
)
JARGON = re.compile(r"\b(docket|filed|filing|locks|[Ll]and event|the (close|lock))\b")
"""The code's own words. Officers lock and close an event, so those verbs are allowed."""
OFFICERS_WORDS = re.compile(r"\b((un)?lock|clos)(e?s|ed?|ing)?\b", re.IGNORECASE)
"""What only officers' pages say. Members read "deadline" and "end of the event"."""


def unreadable(texts):
    return sorted({text for text in texts if PYTHON.search(text) or JARGON.search(text)})
