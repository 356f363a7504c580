from typing import Any

from django import forms

from club import journal
from club.forms.editing import AS_OPENED, EditForm
from club.refusals import Refusal
from club.submissions import ChangedTerm, Submission, Terms, TermsChanged
from club.web import Request
from realm.rules.command import Command, Receipt
from realm.selectors import sight
from realm.services import commands


class CommandForm(forms.Form):
    """A form whose valid data makes one command. The rules do the checking that matters."""

    def __init__(self, *args: Any, request: Request, **options: Any) -> None:
        super().__init__(*args, **options)
        self.request = request
        self.realm = sight.of(request)

    def command(self) -> Command:
        raise NotImplementedError

    def terms(self) -> Terms | None:
        """For a form with no quote: what its page shows, whatever is typed."""
        return None

    def send(self, sent: Submission) -> Receipt:
        return commands.execute(self.command(), self.request.viewer, key=sent.key, shown=sent.shown)


class ChangeForm(EditForm, CommandForm):
    """Starts from a record's present values, and changes only those that the person changed.

    Its command sets the whole record, so its view must be `views.filing.under_realm_lock`.
    """

    def matters(self, label: str, edits: dict[str, Any]) -> bool:
        """Whether a change in this one of its `terms` should stop these edits."""
        return True

    def send(self, sent: Submission) -> Receipt:
        viewer = self.request.viewer
        changes = self._catch_up(sent)
        first = journal.made_with(viewer, sent.key)
        if changes and not first:
            raise TermsChanged(changes, self.terms() or {})
        if first and set(self.changed_data) <= {AS_OPENED, "reason"}:
            return Receipt(first.summary)  # The first tap itself has moved the present values.
        if not self.is_valid():
            message = "Somebody else changed this while you had it open. Check it, and send again."
            raise Refusal(TermsChanged.CODE, message)
        return commands.execute(self.command(), viewer, key=sent.key)

    def _catch_up(self, sent: Submission) -> list[ChangedTerm]:
        """Gives the fields that were left alone their present values, and lists what clashes."""
        changes: list[ChangedTerm] = []
        try:
            edits = self.edits()
        except TermsChanged as clash:
            changes += clash.changes
            edits = self.edits()  # A clash is raised only once.
        try:
            sent.confirm(self.terms() or {})
        except TermsChanged as stale:
            changes += (change for change in stale.changes if self.matters(change.label, edits))
        data = dict(self.data.items())
        for name in self.cleaned_data.keys() - edits.keys() | {AS_OPENED}:
            if name in self.fields:
                data[name] = self.fields[name].prepare_value(self[name].initial)
        self.data = data
        self.full_clean()
        return changes
