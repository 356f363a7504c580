from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms

from club import journal
from club.forms.editing import AS_OPENED, EditForm
from club.refusals import Refusal
from club.submissions import ChangedTerm, Submission, Terms, TermsChanged
from club.web import Request
from realm.rules.command import Command, Receipt
from realm.rules.state import Realm
from realm.selectors import sight
from realm.services import commands


class CommandForm(forms.Form):
    """A form that builds one command. The rules validate the command when it is executed.

    Name its fields after those of its `rule`, or override `command`.
    """

    rule: ClassVar[type[Command]]
    quoted: ClassVar[bool] = False
    """Whether its page shows what the command would do, while the form is filled in."""

    def __init__(
        self,
        *args: Any,
        request: Request,
        realm: Realm | None = None,
        subject: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        """`realm` takes the place of the present state, as for a step of a plan.

        `subject` holds the command's fields that are not typed, such as the hex that it is about.
        """
        super().__init__(*args, **options)
        self.request, self.subject = request, subject or {}
        self.realm = realm or sight.of(request)
        self.prepare()

    def prepare(self) -> None:
        """Sets up the fields, choices and starting values that depend on the realm."""

    def command(self) -> Command:
        return self.rule(**self.subject, **self.cleaned_data)

    def terms(self) -> Terms | None:
        """What a form without a quote shows, which must be unchanged when it is submitted."""
        return None

    def is_reviewed(self, submission: Submission) -> bool:
        """False makes a valid form come back, to show its effect before it is sent."""
        return True

    def send(self, submission: Submission) -> Receipt:
        return commands.execute(
            self.command(), self.request.viewer, key=submission.key, shown=submission.shown
        )


class ChangeForm(EditForm, CommandForm):
    """Starts from a record's present values, and changes only those that the person changed.

    Its command sets the whole record, so its view must be `views.filing.under_realm_lock`.
    """

    def conflicts_with(self, label: str, edits: dict[str, Any]) -> bool:
        """Whether a change to the term with this label conflicts with these edits."""
        return True

    def send(self, submission: Submission) -> Receipt:
        viewer = self.request.viewer
        changes = self._merge_with_current(submission)
        earlier = journal.made_with(viewer, submission.key)
        if changes and not earlier:
            raise TermsChanged(changes, self.terms() or {})
        if earlier and set(self.changed_data) <= {AS_OPENED, "reason"}:
            return Receipt(earlier.summary)  # This repeats a POST that is already saved.
        self._require_still_valid()
        return commands.execute(self.command(), viewer, key=submission.key)

    def follow_other_edits(self) -> None:
        """Takes in what others have changed since the form was opened, or refuses a conflict."""
        if conflicts := self._merge_with_current(Submission()):
            raise TermsChanged(conflicts, {})
        self._require_still_valid()

    def _require_still_valid(self) -> None:
        if not self.is_valid():
            message = "Somebody else changed this while you had it open. Check it, and send again."
            raise Refusal(TermsChanged.CODE, message)

    def _merge_with_current(self, submission: Submission) -> list[ChangedTerm]:
        """Gives unedited fields their current values, and returns the conflicts."""
        changes: list[ChangedTerm] = []
        try:
            edits = self.edits()
        except TermsChanged as clash:
            changes += clash.changes
            edits = self.edits()  # A clash is raised only once.
        try:
            submission.confirm(self.terms() or {})
        except TermsChanged as stale:
            changes += (
                change for change in stale.changes if self.conflicts_with(change.label, edits)
            )
        data = dict(self.data.items())
        for name in self.cleaned_data.keys() - edits.keys() | {AS_OPENED}:
            if name in self.fields:
                data[name] = self.fields[name].prepare_value(self[name].initial)
        self.data = data
        self.full_clean()
        return changes
