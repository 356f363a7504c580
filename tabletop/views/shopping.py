from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from club.refusals import Refusal
from club.spreadsheets import CSV_TYPE
from club.text import count, listing
from club.web import Request, refuse_form, signed_in, submission_key
from tabletop import price_lists, selectors
from tabletop.forms.shopping import PriceListForm, TermsForm, WareForm
from tabletop.services import shopping as service

MOST_SHOWN = 50


@require_http_methods(["GET", "POST"])
@signed_in
def shopping(request: Request) -> HttpResponse:
    form = WareForm(request.POST or None)
    if form.is_valid():
        try:
            service.add(request.viewer, form.cleaned_data, key=submission_key(request))
            return redirect(request.get_full_path())
        except Refusal as refusal:
            refuse_form(form, refusal)
    search = request.GET.get("q", "")[:100]
    prices = selectors.prices(request.viewer, search)
    purchases = list(selectors.purchases(request.viewer))
    context = {
        "form": form,
        "search": search,
        "prices": prices[:MOST_SHOWN],
        "unshown": max(0, len(prices) - MOST_SHOWN),
        "has_own": selectors.own_prices(request.viewer).exists(),
        "purchases": purchases,
        "total": sum(purchase.cost for purchase in purchases),
    }
    return render(request, "tabletop/shopping.html", context)


@require_http_methods(["GET", "POST"])
@signed_in
def line(request: Request, uid: str) -> HttpResponse:
    if "remove" in request.POST:
        service.remove(request.viewer, uid)
        return redirect("tabletop:shopping")
    purchase = get_object_or_404(selectors.purchases(request.viewer), uid=uid)
    form = TermsForm(request.POST or None, instance=purchase)
    if form.is_valid():
        service.change(request.viewer, uid, form.cleaned_data)
        return redirect("tabletop:shopping")
    context = {
        "title": purchase.item,
        "form": form,
        "button": "Save",
        "back": reverse("tabletop:shopping"),
    }
    return render(request, "tabletop/purchase.html", context)


@require_POST
@signed_in
def clear(request: Request) -> HttpResponse:
    service.clear(request.viewer, key=submission_key(request))
    return redirect("tabletop:shopping")


@require_http_methods(["GET", "POST"])
@signed_in
def import_prices(request: Request) -> HttpResponse:
    form = (
        PriceListForm(request.POST, request.FILES) if request.method == "POST" else PriceListForm()
    )
    if form.is_valid():
        prices, passed_over = form.cleaned_data["file"]
        service.replace_prices(request.viewer, prices)
        messages.success(request, f"Your price list has {count(len(prices), 'price')}.")
        if passed_over:
            some = listing(f"“{text}”" for text in passed_over[:5])
            rows = count(len(passed_over), "row")
            messages.warning(
                request, f"Left out as headings, notes or totals: {rows}, such as {some}."
            )
        return redirect("tabletop:shopping")
    context = {
        "title": "Import a price list",
        "intro": "It replaces the list that you have now, and only you see it.",
        "form": form,
        "button": "Import",
        "back": reverse("tabletop:shopping"),
    }
    return render(request, "form_page.html", context)


@require_GET
@signed_in
def export_prices(request: Request) -> HttpResponse:
    return HttpResponse(
        price_lists.write(selectors.prices(request.viewer)),
        content_type=CSV_TYPE,
        headers={"Content-Disposition": 'attachment; filename="prices.csv"'},
    )
