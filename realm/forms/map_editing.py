"""The forms for generating, importing and painting the map."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from club.submissions import Terms
from club.text import count
from realm.map.files import MapDraft
from realm.map.files.meanings import FALLBACK, Meaning
from realm.map.generator import LARGEST_SIDE, SMALLEST_SIDE
from realm.rules.grid import Grid, Hex, Stagger, hex_name
from realm.selectors import figures
from realm.services.map_changes import has_countries

STAGGERS = [
    (Stagger.EVEN_COLUMNS.value, "Column B is lower than A"),
    (Stagger.ODD_COLUMNS.value, "Column B is higher than A"),
    (Stagger.EVEN_ROWS.value, "Row 2 is right of row 1"),
    (Stagger.ODD_ROWS.value, "Row 2 is left of row 1"),
]
_MAX_QUESTIONS = 150
_MAX_EXAMPLES = 400


class SizeForm(forms.Form):
    columns = forms.IntegerField(min_value=SMALLEST_SIDE, max_value=LARGEST_SIDE, initial=32)
    rows = forms.IntegerField(min_value=SMALLEST_SIDE, max_value=LARGEST_SIDE, initial=22)


class GenerateForm(SizeForm):
    seed = forms.CharField(
        max_length=40, help_text="Any word or number. The same seed and size give the same map."
    )


class BlankMapForm(SizeForm):
    stagger = forms.TypedChoiceField(label="How the hexes lie", choices=STAGGERS, coerce=Stagger)


class MapUploadForm(forms.Form):
    file = forms.FileField()

    def __init__(self, *args: Any, label: str, max_bytes: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.max_bytes = max_bytes
        self.fields["file"].label = label
        self.fields["file"].help_text = f"Up to {max_bytes // 2**20} MB."

    def clean_file(self) -> bytes:
        file: UploadedFile = self.cleaned_data["file"]
        if (file.size or 0) > self.max_bytes:
            limit = self.max_bytes // 2**20
            raise forms.ValidationError(f"The file is too large: the limit is {limit} MB.")
        return file.read()


class SaveMapForm(forms.Form):
    """The base form for saving a map. Growth needs approval once a country exists (B9)."""

    reported_terms: Terms | None = None
    """Somebody else's changes, which a refusal has just reported to this person."""

    approval = forms.CharField(
        required=False,
        max_length=200,
        help_text="Needed only if the map grows: the vote or decision that passed it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not has_countries():
            del self.fields["approval"]


class PaintMapForm(SaveMapForm):
    edits = forms.CharField(widget=forms.HiddenInput, initial="{}")
    originals = forms.CharField(widget=forms.HiddenInput, required=False)


class MeaningsForm(SaveMapForm):
    """Asks what each of a file's terrain words means, the least certain first."""

    def __init__(self, *args: Any, draft: MapDraft, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.draft, self.counts = draft, draft.terrain_counts()
        commonest = list(self.counts)[:_MAX_QUESTIONS]
        commonest.sort(key=lambda word: (bool(draft.known(word)), bool(draft.guess(word))))
        self.words_by_field = {f"terrain_{number}": word for number, word in enumerate(commonest)}
        if draft.stagger is None:
            self.fields["stagger"] = forms.TypedChoiceField(
                label="How the hexes lie",
                help_text="The file does not say, and this decides which hexes touch.",
                choices=[("", "Choose…"), *STAGGERS],
                coerce=Stagger,
            )
        if draft.labels:
            self.fields["keep_names"] = forms.BooleanField(
                label=f"Keep the file’s {count(len(draft.labels), 'hex name')}",
                help_text="Everyone who sees the map sees them.",
                initial=True,
                required=False,
            )
        for name, word in self.words_by_field.items():
            doubt = "" if draft.known(word) else " · a guess" if draft.guess(word) else " · unknown"
            hexes = count(self.counts[word], "hex", "hexes")
            self.fields[name] = _question(self._title(word), hexes + doubt, draft.guess(word))
        if rarer := len(self.counts) - len(self.words_by_field):
            self.fields["terrain_others"] = _question(
                "All the rest", count(rarer, "rarer terrain"), None
            )

    @property
    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("terrain_")]

    def grid(self) -> Grid:
        """The map, using the answers so far and guesses for the rest."""
        answers = getattr(self, "cleaned_data", {})
        meaning_by_word = dict.fromkeys(self.counts, answers.get("terrain_others", FALLBACK))
        for name, word in self.words_by_field.items():
            meaning_by_word[word] = answers.get(name) or Meaning(self.fields[name].initial)
        grid = self.draft.grid(meaning_by_word, answers.get("stagger"))
        return grid if answers.get("keep_names", True) else replace(grid, labels={})

    def examples(self) -> dict[str, list[Hex]]:
        """Some hexes for each question, which the preview lights up while it is being answered."""
        found: dict[str, list[Hex]] = {word: [] for word in self.words_by_field.values()}
        for place, word in self.draft.words.items():
            if word in found and len(found[word]) < _MAX_EXAMPLES:
                found[word].append(hex_name(*place))
        return {name: found[word] for name, word in self.words_by_field.items()}

    def _title(self, word: str) -> str:
        if self.draft.format != "Tiled":
            return word
        name = self.draft.tile_names.get(word)
        return f"Tile {word} ({name})" if name else f"Tile {word}"


def _question(label: str, help_text: str, guess: Meaning | None) -> forms.TypedChoiceField:
    region = figures.current().forbidden_region
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=[(meaning.value, meaning.label(region)) for meaning in Meaning],
        coerce=Meaning,
        initial=(guess or FALLBACK).value,
    )
