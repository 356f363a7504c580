from typing import Any

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.spreadsheets.files import Unreadable, decode_text
from club.submissions import Submission
from club.views.base import get_or_post
from club.web import Request, attachment, officers_only
from harchaon.rules_file import adoption, document, export
from realm.forms.amendments import AmendmentForm
from realm.rules.amendments.importing import ImportRules
from realm.rules.command import Receipt
from realm.web.views.amendments import amendment_page


class RulesFileForm(AmendmentForm):
    VOTE_FIELDS = ("passed_by", "reason")

    file = forms.FileField(label="The rules file", required=False)
    text = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)
    """A browser does not send a file twice, so its text waits here for the second press."""

    def __init__(self, data: Any, *, request: Request, **options: Any) -> None:
        self._sent: Any = None if data is None else data.copy()  # `clean` writes to it.
        super().__init__(self._sent, request.FILES or None, request=request, **options)
        self.fields["passed_by"].required = True

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            try:
                document.require_size(upload.size)
                self.cleaned_data["text"] = self._sent["text"] = decode_text(upload.read())
            except Unreadable as fault:
                self.add_error("file", fault.message)
        elif not self.cleaned_data.get("text") and "file" not in self.errors:
            self.add_error("file", "Choose the file that the other club exported.")

    def command(self) -> ImportRules:
        text = self.cleaned_data["text"]
        return adoption.plan(text, self.realm, self.request.club, **self.vote()).command

    def send(self, submission: Submission) -> Receipt:
        text = self.cleaned_data["text"]
        return adoption.adopt(self.request.viewer, text, submission, **self.vote())


@require_safe
@never_cache
@officers_only
def download(request: Request) -> HttpResponse:
    text = export.text(request.viewer, request.club, charts="charts" in request.GET)
    name = f"{slugify(request.club.name) or 'harchaon'}-rules.yaml"
    return attachment(text, "application/yaml; charset=utf-8", name)


@get_or_post
@officers_only
def adopt(request: Request) -> HttpResponse:
    return amendment_page(
        request,
        RulesFileForm,
        title="Adopt a rules file",
        intro="Take on the settings, buildings, charts, classes and spells that another club "
        "exported. You see every change first. They all take effect at once, as one amendment.",
        done=reverse("realm:amendments"),
    )
