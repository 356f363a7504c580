from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from club.web import Request
from realm.casebook import rulings


@require_GET
def rules(request: Request) -> HttpResponse:
    return render(request, "realm/rules.html", {"chapters": rulings.chapters()})
