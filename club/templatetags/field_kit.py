"""What the outbox's scripts need to know from the server."""

from typing import Any

from django import template
from django.template.context import Context
from django.utils import timezone

from club import long_work
from club.field import selectors

register = template.Library()
register.filter(selectors.account_id)


@register.inclusion_tag("club/field/page.html", takes_context=True)
def field_page(context: Context, page: str, about: int | str) -> dict[str, Any]:
    """Marks a page whose `data-outbox` forms work with no signal."""
    facts = {
        "page": page,
        "about": str(about),
        "drawn": round(timezone.now().timestamp() * 1000),
        "zone": context["club"].time_zone,
        "answered": selectors.answered(context["viewer"].user, page, str(about)),
    }
    return {"facts": facts}


@register.simple_tag
def give_way() -> str:
    """A step of long work, for a page whose loop may draw thousands of rows."""
    long_work.step()
    return ""


@register.inclusion_tag("club/field/conflicts_note.html", takes_context=True)
def conflicts_note(context: Context) -> dict[str, int]:
    taps = selectors.open_taps(context["viewer"])
    conflicts = sum(tap.is_conflict for tap in taps)
    return {"conflicts": conflicts, "refusals": len(taps) - conflicts}
