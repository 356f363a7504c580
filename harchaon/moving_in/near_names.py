"""Finds names that may be one name, misspelt."""

from collections.abc import Hashable, Iterable

from club import spreadsheets, text

_SHORTEST = 4
"""Shorter names, such as Jo and Bo, are too often one letter apart."""


class NearNames:
    """Names are near if they differ in punctuation, in one letter, or by two letters swapped.

    Each is indexed by what is left when one letter is removed, so no two are ever compared.
    Digits must match, since Guest 1 is not Guest 2.
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: dict[tuple[Hashable, str], str] = {}
        for name in names:
            self.add(name)

    def add(self, name: str, group: Hashable = None) -> None:
        for form in _forms(name):
            self._names.setdefault((group, form), name)

    def find(self, name: str, group: Hashable = None) -> str | None:
        """The first name in the group that is near this one."""
        keys = ((group, form) for form in _forms(name))
        return next((self._names[key] for key in keys if key in self._names), None)


def are_near(one: str, other: str) -> bool:
    return NearNames([one]).find(other) is not None


def _forms(name: str) -> list[str]:
    plain = spreadsheets.fold(text.fold(name))
    digits = "".join(filter(str.isdigit, plain))
    shortened = [plain[:at] + plain[at + 1 :] for at in range(len(plain))]
    forms = [plain, *shortened] if len(plain) >= _SHORTEST else [plain]
    return [f"{form}|{digits}" for form in forms if form]
