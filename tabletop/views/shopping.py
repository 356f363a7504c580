from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from club.spreadsheets import CSV_TYPE
from club.text import count
from club.views.base import form_page, get_or_post, posted, reporting, submit, under_lock
from club.web import Request, attachment, signed_in, submission_key
from tabletop import price_lists, selectors
from tabletop.forms.shopping import PriceColumnsForm, PriceListForm, TermsForm, WareForm
from tabletop.services import shopping as service

MOST_SHOWN = 50


@get_or_post
@signed_in
def shopping(request: Request) -> HttpResponse:
    def save(**fields: Any) -> HttpResponse:
        service.add(request.viewer, fields, key=submission_key(request))
        return redirect(request.get_full_path())

    search = request.GET.get("q", "")[:100]
    prices = selectors.prices(request.viewer, search)
    purchases = list(selectors.purchases(request.viewer))
    return form_page(
        request,
        WareForm(posted(request)),
        save,
        "tabletop/shopping.html",
        search=search,
        prices=prices[:MOST_SHOWN],
        unshown=max(0, len(prices) - MOST_SHOWN),
        has_own=selectors.own_prices(request.viewer).exists(),
        purchases=purchases,
        total=sum(purchase.cost for purchase in purchases),
    )


@get_or_post
@signed_in
@under_lock
def line(request: Request, uid: str) -> HttpResponse:
    if "remove" in request.POST:
        service.remove(request.viewer, uid)
        return redirect("tabletop:shopping")
    purchase = get_object_or_404(selectors.purchases(request.viewer), uid=uid)
    form = TermsForm(posted(request), instance=purchase)
    back = reverse("tabletop:shopping")

    def save(**fields: Any) -> HttpResponse:
        service.change(request.viewer, uid, fields)
        return redirect(back)

    template = "tabletop/purchase.html"
    return form_page(request, form, save, template, title=purchase.item, button="Save", back=back)


@require_POST
@signed_in
def clear(request: Request) -> HttpResponse:
    service.clear(request.viewer, key=submission_key(request))
    return redirect("tabletop:shopping")


@get_or_post
@signed_in
def import_prices(request: Request) -> HttpResponse:
    if "packed" in request.POST:
        with reporting(request):
            return _preview(request, PriceColumnsForm(request.POST["packed"], request.POST))
        return redirect("tabletop:import_prices")
    return form_page(
        request,
        PriceListForm(posted(request), request.FILES or None),
        lambda file: _preview(request, PriceColumnsForm(file)),
        title="Import a price list",
        intro="It replaces the list that you have now, and only you see it.",
        button="Preview",
        back=reverse("tabletop:shopping"),
    )


def _preview(request: Request, form: PriceColumnsForm) -> HttpResponse:
    """The Import button names the columns that were shown, so other ones are previewed first."""
    prices, remarks = submit(form, lambda: price_lists.read(form.upload, form.chosen())) or ([], [])
    columns = " ".join(map(str, form.chosen().values()))
    if prices and request.POST.get("import") == columns:
        service.replace_prices(request.viewer, prices)
        messages.success(request, f"Your price list has {count(len(prices), 'price')}.")
        return redirect("tabletop:shopping")
    context = {"form": form, "prices": prices, "remarks": remarks, "columns": columns}
    return render(request, "tabletop/price_preview.html", context)


@require_POST
@signed_in
def starter_prices(request: Request) -> HttpResponse:
    with reporting(request, "You are back on the starter list."):
        service.drop_prices(request.viewer, key=submission_key(request))
    return redirect("tabletop:shopping")


@require_GET
@signed_in
def export_prices(request: Request) -> HttpResponse:
    return attachment(price_lists.write(selectors.prices(request.viewer)), CSV_TYPE, "prices.csv")
