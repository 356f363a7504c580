"""Text Mapper: a line to a hex, such as `0305 light-green forest "Old Wood"`."""

import io
import re
from collections import defaultdict
from itertools import islice

from club.spreadsheets import Unreadable
from club.spreadsheets.files import quoted
from club.text import count
from realm.map.files.draft import MapDraft, stagger_of
from realm.rules.grid import Position, Stagger

# Column, row and perhaps a level, run together or with dots between.
_PLACE = r"(?:(-?\d\d)(-?\d\d)(\d\d)?|(-?\d{1,6})\.(-?\d{1,6})(?:\.(\d{1,3}))?)"
_HEX = re.compile(rf"{_PLACE}(?:\s+(.*))?", re.ASCII)
_PLAINLY_A_HEX = re.compile(rf"{_PLACE}( [ \t]*|\t\s*)[^\s,;|]", re.ASCII)
_PATH = re.compile(r"-?\d[\d.]{3,20}[-–][\d.–-]+(?:\s|$)")
_DEFINITION = re.compile(
    r"#|<|(?:include|text|glow|label|license|option|other|url) |\S+ +(?:attributes|path|lib|xml) "
)
_LABEL = re.compile(r"""(?:\b([a-z]{1,20})=)?["“„]([^"“”]*)["”“]\s*\d*((?:\s*[a-z]+\([^()]*\))*)""")
_COLOUR = re.compile(
    r"(?:(?:light|dark|blue|pale)-?)?"
    r"(?:green|gr[ae]y|blue|brown|red|yellow|orange|purple|white|black|soil|dust|rock|poisoned)"
)
_FEATURE = re.compile(
    r"(?:large-)?(?:house|tower|keep|castle|city|town|village|thorp|cave|ruin|shrine|port"
    r"|height|arrow|law|chaos)s?\d*"
)
_OPTION = re.compile(r"^[ \t]*option[ \t]+(\S+)", re.MULTILINE)
_LONGEST_LINE = 1000
_SAMPLE = 20_000


def recognises(text: str) -> bool:
    """Whether this is Text Mapper and not a spreadsheet, whose rows may also start `0305`."""
    spaced = tabbed = delimited = definitions = 0
    for line in islice(filter(None, map(str.strip, io.StringIO(text))), 2000):
        if match := _PLAINLY_A_HEX.match(line.replace("\xa0", " ")):
            tabbed += "\t" in match[7]
            spaced += "\t" not in match[7]
        elif _DEFINITION.match(line) or _PATH.match(line):
            definitions += line[0] not in "#<"
        else:
            delimited += any(mark in line for mark in ",;\t|")
    return spaced + (tabbed if definitions else 0) > delimited + (0 if definitions else tabbed)


def read(text: str) -> MapDraft:
    stagger = _stagger(text)
    levels: dict[int, MapDraft] = defaultdict(lambda: MapDraft("Text Mapper", stagger))
    paths, wide = 0, _has_three_digit_columns(text)
    for number, raw in enumerate(io.StringIO(text), 1):
        line = " ".join(raw[:_LONGEST_LINE].split())
        if match := _HEX.fullmatch(line):
            column, row, level = match.groups()[:3] if match[1] else match.groups()[3:6]
            if wide and line[:6].isdigit():
                column, row, level = line[:3], line[3:6], None
            _read_hex(levels[int(level or 0)], (int(column), int(row)), match[7] or "")
        elif _PATH.match(line):
            paths += 1
        elif re.match(r"-?\d", line) and not _DEFINITION.match(line):
            raise Unreadable(
                f"Line {number}: {quoted(line)} does not begin with a hex. "
                "Write it like 0305 or 03.05."
            )
    if len(levels) > 1 and 0 not in levels:
        raise Unreadable(
            "In Text Mapper six digits are a column, a row and a level, and this map has no "
            "level 00. If they are meant as a column and a row, write them like 003.005."
        )
    draft = levels.pop(min(levels, default=0), None) or MapDraft("Text Mapper")
    if stagger is not Stagger.EVEN_COLUMNS:
        draft.notes.append(f"The file’s options set the stagger to {stagger}.")
    if wide:
        draft.notes.append("Took six digits for a column and a row of three each, with no level.")
    if levels:
        draft.notes.append(f"Left out {count(len(levels), 'level')} below the first.")
    if paths:
        draft.notes.append(f"Left out {count(paths, 'path')}, such as rivers and roads.")
    return draft


def _stagger(text: str) -> Stagger:
    """The port of Text Mapper to Obsidian has options that turn the hexes or swap the stagger."""
    options = set(_OPTION.findall(text))
    return stagger_of(
        by_column="horizontal" not in options, shifted_line=1 if "swap-even-odd" in options else 2
    )


def _has_three_digit_columns(text: str) -> bool:
    """`010203` has a level, unless more hexes touch when all of them are read as `010.203`."""
    hexes = filter(None, (_HEX.match(line.strip()) for line in io.StringIO(text)))
    numbers = [match[0].split()[0] for match in islice(hexes, _SAMPLE)]
    if not all(len(number) == 6 and number.isdigit() for number in numbers):
        return False
    found = set(map(int, numbers))

    def touching(*steps: int) -> int:
        return sum(number + step in found for number in found for step in steps)

    return touching(1_000, 1) > touching(10_000, 100)


def _read_hex(draft: MapDraft, place: Position, rest: str) -> None:
    for tag, label, transform in _LABEL.findall(rest):
        if tag in ("", "name") and not transform:
            draft.labels.setdefault(place, label)
    word = _terrain(re.split('["“„#]', _LABEL.sub(" ", rest))[0].split())
    # A hex may be listed again to draw more on it.
    earlier = draft.words.get(place, "").lower()
    if earlier in ("", "empty") or (_COLOUR.fullmatch(earlier) and _is_terrain(word)):
        draft.put(place, word)


def _terrain(words: list[str]) -> str:
    """The first word, unless that is only the colour behind the terrain."""
    if words and _COLOUR.fullmatch(words[0].lower()):
        return next(filter(_is_terrain, words), words[0])
    return words[0] if words else "empty"


def _is_terrain(word: str) -> bool:
    plain = word.lower()
    return not (plain == "empty" or _COLOUR.fullmatch(plain) or _FEATURE.fullmatch(plain))
