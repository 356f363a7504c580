"""A case in plain words, for the Rules page."""

from collections.abc import Iterator
from typing import Any

from club.text import count, listing
from realm.casebook import wording
from realm.casebook.scene import grid_of
from realm.rules import docket, figures
from realm.rules.catalogue import RULEBOOK_ASSETS
from realm.rules.figures import FIGURES
from realm.rules.reference import RULEBOOK

_NAMES = {
    **{asset.key: asset.name for asset in RULEBOOK_ASSETS},
    **{kind.value: f"a {name.lower()}" for kind, name in docket.NAMES.items()},
    "monsters": "an invasion of monsters",
    "keep": "Keep",
}
_NAMING = ("asset", "to", "prize", "structure", "settlement", "queue", "battles")


def _words(name: str, value: Any) -> str:
    """The value of an argument or an expectation."""
    if name in ("attackers", "defenders"):
        return f"{value[0]} in surcoats with {count(value[1], 'ally', 'allies')}"
    if name == "map":
        return listing(f"{terrain} at {at}" for at, terrain in grid_of(value).terrain.items())
    if isinstance(value, list):
        return listing(_words(name, each) for each in value)
    if isinstance(value, dict):
        return listing(f"{number} of {country}" for country, number in value.items())
    if name in wording.UNITS:
        return count(value, wording.UNITS[name])
    if name == "ship" and " " in value:
        owner, asset = value.rsplit(maxsplit=1)
        return f"a {_NAMES.get(asset, asset)} of {owner}"
    return _NAMES.get(value, value) if name in _NAMING else str(value).replace("_", " ")


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _result(at: str, outcome: str | dict[str, Any] | None) -> str:
    parts = outcome if isinstance(outcome, dict) else {"winner": outcome}
    told = (
        wording.OUTCOMES[name].format(_words(name, value or "nobody"))
        for name, value in parts.items()
    )
    return f"At {at}, {listing(told)}."


def _facts(name: str, expected: Any) -> Iterator[str]:
    some, none = wording.FACTS[name]
    pairs = expected.items() if expected and isinstance(expected, dict) else [("", expected)]
    for key, value in pairs:
        yield (some if value else none).format(key=key, value=value and _words(name, value))


def _new_settings(changes: dict[str, Any]) -> Iterator[str]:
    settings = RULEBOOK.changed(**changes)
    unplayable = dict(figures.faults(settings))
    for name, given in changes.items():
        value = f"“{_words(name, given)}”" if name in unplayable else figures.say(settings, name)
        yield f"{FIGURES[name].label}: {value}."


def step(taken: dict[str, Any]) -> str:
    """What is done or found in one step. Whether it is refused is left to the caller."""
    verb = next(key for key in taken if key != "refused")
    given = dict(taken[verb] or {})
    if verb == "expect":
        facts = (fact for name, value in given.items() for fact in _facts(name, value))
        return _sentence("; ".join(facts))
    changes = {
        name: given.pop(name) for name in list(given) if verb == "settings" and name in FIGURES
    }
    results = [_result(*each) for each in given.pop("results", {}).items()]
    words, main = {name: _words(name, value) for name, value in given.items()}, wording.VERBS[verb]
    details = (
        wording.OWN_DETAILS.get((verb, name), wording.DETAILS.get(name, name + " {}")).format(text)
        for name, text in words.items()
        if f"{{{name}}}" not in main
    )
    return " ".join(
        [_sentence(", ".join([main.format(**words), *details])), *results, *_new_settings(changes)]
    )


def setting(case: dict[str, Any]) -> Iterator[str]:
    """The realm before the first step."""
    for name, country in case.get("countries", {}).items():
        text = f"{name} was founded on {listing(country['land'])}"
        text += f", with its Capitol at {country['land'][0]}"
        text += f" and its Treasury at {country['treasury']}" if "treasury" in country else ""
        text += f". It has gained {listing(country['gained'])}" if "gained" in country else ""
        yield f"{text}. It has {count(country.get('coffers', 75_000), 'stone')}."
    for at, held in case.get("hexes", {}).items():
        yield step({"expect": {name: {at: value} for name, value in held.items()}})
    if "ships" in case:
        yield step({"expect": {"ship": case["ships"]}})
    for name, text in case.get("people", {}).items():
        description, _, player = text.partition(" as ")
        country, calling, rank = description.rsplit(maxsplit=2)
        played = f", played by whoever plays {player}" if player else ""
        yield f"{name} is a rank {rank} {calling.title()} of {country}{played}."
    for at, hidden in case.get("contents", {}).items():
        found = (
            name if name == "monsters" else f"{'a mine' if name == 'mine' else name} worth {n:,}"
            for name, n in hidden.items()
        )
        yield f"Hidden at {at}: {listing(found)}."
    if "club_coinage" in case:
        yield f"The club in this example owns {count(case['club_coinage'], 'stone')} in coin."
