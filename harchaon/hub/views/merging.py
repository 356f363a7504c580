from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from club.models import Character, Player
from club.pickers import Picker
from club.selectors import people
from club.services.merging import doubled_check_ins
from club.text import fold
from club.views.base import form_page, get_or_post, posted, under_lock
from club.web import Request, officers_only, submission_key
from harchaon.hub.merge_clashes import MergeClash, clashes
from harchaon.hub.merging import merge_players


class RecordField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Player) -> str:
        """Duplicates often share a name, so the label also lists the player's characters."""
        return people.with_character_names(obj)


class DuplicateForm(forms.Form):
    def __init__(self, *args: Any, kept: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = people.with_characters(people.players().exclude(pk=kept.pk))
        self.fields["duplicate"] = RecordField(
            others,
            label="The other record",
            empty_label="Choose a player",
            widget=Picker("players", without=kept.pk),
        )


class ClashField(forms.ModelChoiceField):
    """Offers each version. It may be left empty here, since the merge itself insists on one."""

    def __init__(self, clash: MergeClash) -> None:
        self.versions = clash.versions
        offered = Character.objects.filter(pk__in=[each.pk for each in clash.versions])
        label = f"Choose {clash.subject}"
        super().__init__(offered, label=label, required=False, widget=forms.RadioSelect)

    def label_from_instance(self, obj: Character) -> str:
        return self.versions[obj]


class TwinsForm(forms.Form):
    """Asks of each of the duplicate's characters whether it is one of the kept record's.

    It also asks about each clash between the characters that are marked as the same.
    """

    def __init__(self, *args: Any, kept: Player, duplicate: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.asked: dict[str, Character] = {}
        twins = {}
        for gone in people.characters().filter(player=duplicate):
            alike = people.characters().filter(player=kept, character_class=gone.character_class)
            if alike:
                self.asked[name := f"twin_{gone.pk}"] = gone
                self.fields[name] = forms.ModelChoiceField(
                    alike,
                    label=f"{gone} ({gone.character_class}) is the same character as",
                    required=False,
                    empty_label="None: keep it as a character of its own",
                    initial=next((c for c in alike if fold(c.name) == fold(gone.name)), None),
                    help_text="The same character’s credits are added together.",
                )
                marked = str(self[name].value())
                if stays := next((c for c in alike if str(c.pk) == marked), None):
                    twins[gone] = stays
        for clash in clashes(twins):
            self.fields[clash.name] = ClashField(clash)


@get_or_post
@officers_only
@under_lock
def merge(request: Request, pk: int) -> HttpResponse:
    kept = get_object_or_404(people.players(), pk=pk)
    choice = DuplicateForm(request.GET or None, kept=kept)
    if not choice.is_valid():
        if request.method == "POST":
            messages.info(request, "That record has already been merged.")
            return redirect("club:player", pk)
        return render(request, "hub/merge_choose.html", {"kept": kept, "form": choice})
    duplicate = choice.cleaned_data["duplicate"]
    form = TwinsForm(posted(request), kept=kept, duplicate=duplicate)

    def ranks_of(player: Player) -> list[people.RankProgress]:
        characters = people.characters().filter(player=player)
        return [people.rank_progress(request.club, character) for character in characters]

    def save(**answers: Character | None) -> HttpResponse:
        twins = {gone: stays for name, gone in form.asked.items() if (stays := answers[name])}
        key = submission_key(request)
        merge_players(request.viewer, kept, duplicate, twins, choices=answers, key=key)
        messages.success(request, f"The two records are now one: {kept}.")
        return redirect("club:player", pk)

    return form_page(
        request,
        form,
        save,
        "hub/merge.html",
        terms={"The record that stays": _holds(kept), "The other record": _holds(duplicate)},
        title=f"Merge {duplicate} into {kept}",
        button="Merge them",
        back=reverse("club:player", args=[pk]),
        kept=kept,
        duplicate=duplicate,
        records=[(player, ranks_of(player)) for player in (kept, duplicate)],
        doubled=len(doubled_check_ins(kept, duplicate)),
    )


def _holds(player: Player) -> str:
    """The details that identify a player's record. Credits are left out."""
    account = f"the account {player.user}" if player.user else "no account"
    return f"{people.with_character_names(player)}, with {account}"
