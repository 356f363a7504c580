from django import forms

from club.forms.fields import ParagraphsField
from realm.services.disputes import LONGEST_REASON, LONGEST_REPORT


class BattleReportForm(forms.Form):
    text = ParagraphsField(
        label="What happened",
        max_length=LONGEST_REPORT,
        required=False,
        help_text="Everyone who can see the battle’s record reads it. Empty the box to remove it.",
    )


class ContestForm(forms.Form):
    reason = ParagraphsField(
        label="Why is the result wrong?",
        max_length=LONGEST_REASON,
        help_text="The other side, the referee and the officers read this now. It is published "
        "with the decision, to everyone who can see the battle’s record.",
    )


class DecisionForm(forms.Form):
    decision = ParagraphsField(
        label="Your decision, and why",
        max_length=LONGEST_REASON,
        help_text="It is published to everyone who can see the battle’s record.",
    )
