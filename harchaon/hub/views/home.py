from django.http import HttpResponse
from django.shortcuts import render

from club.web import Request


def home(request: Request) -> HttpResponse:
    return render(request, "hub/home.html")
