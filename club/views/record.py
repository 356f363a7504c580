"""The club's record: its journal, and the reveals of officers who play."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from club.forms.record import JournalSearchForm, RevealForm
from club.models import Country
from club.selectors import journal
from club.services import reveals
from club.views.base import form_page, get_or_post, page_of, posted
from club.web import Request, officers_only, requires, submission_key


@require_safe
@officers_only
def journal_page(request: Request) -> HttpResponse:
    form = JournalSearchForm(request.GET)
    found = journal.search(request.viewer, **form.cleaned_data) if form.is_valid() else []
    context = {"form": form, "page": page_of(request, found)}
    return render(request, "club/record/journal.html", context)


@require_safe
@requires(lambda request: request.viewer.is_officer or request.viewer.liaison_for is not None)
def reveal_log(request: Request) -> HttpResponse:
    return render(
        request,
        "club/record/reveals.html",
        {
            "page": page_of(request, journal.reveals(request.viewer)),
            "in_the_know": journal.officers_who_see_secrets(request.viewer),
        },
    )


@get_or_post
@officers_only
def reveal(request: Request) -> HttpResponse:
    if request.viewer.is_impartial:
        messages.info(request, "You belong to no country, so nothing is hidden from you.")
        return redirect("club:reveals")

    def look(country: Country | None, reason: str) -> HttpResponse:
        reveals.reveal(request.viewer, country, reason=reason, key=submission_key(request))
        messages.success(request, "You can see it for an hour. The others have been told.")
        return redirect("realm:country", country.pk) if country else redirect("realm:desk")

    return form_page(
        request,
        RevealForm(request.viewer, posted(request), initial=request.GET.dict()),
        look,
        title="See a rival’s secrets",
        button="Show me, and tell them",
        intro="You will be able to see it for an hour. "
        "The other officers and that country are told at once, with your reason.",
    )
