"""The reports' pages. Each has one setting, in its address."""

from typing import Any

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.members import reports
from club.members.chart import AttendanceChart
from club.members.forms import AbsenteesReportForm, AttendanceReportForm, VotersReportForm
from club.selectors.calendar import today
from club.web import Request, officers_only


@require_safe
@never_cache
@officers_only
def voters(request: Request) -> HttpResponse:
    form, day = _setting(request, VotersReportForm, "day", today(request.club))
    everybody = reports.voters(request.club, day)
    context = {
        "form": form,
        "day": day,
        "rule": reports.voting_rule(request.club),
        "voters": [voter for voter in everybody if voter.may_vote],
        "others": [voter for voter in everybody if not voter.may_vote],
    }
    return render(request, "club/members/voters.html", context)


@require_safe
@officers_only
def attendance(request: Request) -> HttpResponse:
    form, months = _setting(request, AttendanceReportForm, "months", reports.USUAL_MONTHS)
    turnouts = reports.turnouts(today(request.club), months)
    context: dict[str, Any] = {"form": form, "turnouts": turnouts}
    if turnouts:
        totals = [turnout.total for turnout in turnouts]
        context["chart"] = AttendanceChart.of(turnouts)
        context |= {"average": round(sum(totals) / len(totals)), "most": max(totals)}
    return render(request, "club/members/attendance.html", context)


@require_safe
@never_cache
@officers_only
def absentees(request: Request) -> HttpResponse:
    form, weeks = _setting(request, AbsenteesReportForm, "weeks", reports.USUAL_WEEKS)
    context = {"form": form, "absentees": reports.absentees(today(request.club), weeks)}
    return render(request, "club/members/absentees.html", context)


def _setting(request: Request, form_class: type[Form], name: str, usual: Any) -> tuple[Form, Any]:
    """The form, and its one value. A value that is missing or wrong gives the usual one."""
    form = form_class(request.GET if name in request.GET else None, initial={name: usual})
    return form, form.cleaned_data[name] if form.is_valid() else usual
