"""The house charts, and what lies hidden in each unclaimed hex (S3)."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from club.views.base import get_or_post, page_of
from club.web import Request, officers_only
from realm.forms.charts import ChartRowForm, DiceForm, HexContentsForm, RollForm, SetContentsForm
from realm.forms.lookup import FindHexForm
from realm.rules.charts import DIE, DropChartRows
from realm.rules.grid import Hex, Terrain
from realm.rules.reference import Chart, ChartRow
from realm.selectors import charts, sight
from realm.web.views.filing import command_button, command_page, missing_record, under_realm_lock

CONTENTS_FORMS: dict[str, tuple[str, type[HexContentsForm], str]] = {
    "roll": ("Roll", RollForm, "Roll the dice"),
    "dice": ("Enter real dice", DiceForm, "Read the charts"),
    "hand": ("Set by hand", SetContentsForm, "Set the contents"),
}


def _terrain_or_404(name: str) -> Terrain:
    if name not in charts.LANDS:
        raise Http404
    return Terrain(name)


def _charts_url(terrain: Terrain) -> str:
    return f"{reverse('realm:charts')}?terrain={terrain}"


@require_safe
@officers_only
def both_charts(request: Request) -> HttpResponse:
    realm, terrain = sight.of(request), _terrain_or_404(request.GET.get("terrain", Terrain.HILLS))
    tables = [(c, charts.TITLES[c], list(charts.bands(realm, c, terrain))) for c in Chart]
    context = {"terrain": terrain, "lands": charts.LANDS, "tables": tables}
    return render(request, "realm/charts/charts.html", context)


@get_or_post
@officers_only
def new_row(request: Request, terrain: str, chart: str) -> HttpResponse:
    if chart not in charts.TITLES:
        raise Http404
    land = _terrain_or_404(terrain)
    bands = charts.bands(sight.of(request), Chart(chart), land)
    free = next((band.high for band in bands if band.row is None), DIE)
    row = ChartRow(id="", chart=Chart(chart), terrain=land, low=free, high=free, name="")
    return _row_page(request, row)


@get_or_post
@officers_only
@under_realm_lock
def change_row(request: Request, row_id: str) -> HttpResponse:
    row = sight.of(request).chart_rows.get(row_id)
    if row is None:
        return missing_record(request, "that row", done=reverse("realm:charts"))
    return _row_page(request, row)


def _row_page(request: Request, row: ChartRow) -> HttpResponse:
    return command_page(
        request,
        ChartRowForm,
        title=f"{charts.TITLES[row.chart]}: {row.terrain}",
        intro="A change applies to hexes that are rolled from now on.",
        button="Save the row",
        done=_charts_url(row.terrain),
        form_options={"row": row},
        template="realm/desk/removable.html",
        remove=row.id and reverse("realm:drop_chart_row", args=[row.id]),
        removal=DropChartRows(rows=(row.id,)),
        remove_label="Take this row out",
    )


@require_POST
@officers_only
def drop_row(request: Request, row_id: str) -> HttpResponse:
    row = sight.of(request).chart_rows.get(row_id)
    done = _charts_url(row.terrain if row else Terrain.HILLS)
    return command_button(request, DropChartRows(rows=(row_id,)), done=done)


@require_safe
@officers_only
def rolled_hexes(request: Request) -> HttpResponse:
    realm = sight.of(request)
    form = FindHexForm(realm.grid, request.GET)
    if form.is_valid():
        return redirect("realm:hex_contents", form.cleaned_data["at"])
    context = {"form": form, "page": page_of(request, charts.all_rolled(realm))}
    return render(request, "realm/charts/rolled.html", context)


@get_or_post
@officers_only
def hex_contents(request: Request, at: Hex) -> HttpResponse:
    realm, way = sight.of(request), request.GET.get("way", "roll")
    if at not in realm.grid or way not in CONTENTS_FORMS:
        raise Http404
    contents = realm.contents.get(at)
    _, form, button = CONTENTS_FORMS[way]
    return command_page(
        request,
        form,
        title=f"What {at} holds",
        button="Roll again" if contents and form is RollForm else button,
        done=request.path,
        subject={"at": at},
        template="realm/charts/contents.html",
        at=at,
        terrain=realm.grid.terrain[at],
        unclaimed=realm.grid.is_land(at) and at not in realm.holdings,
        rolled=contents and charts.rolled(realm, contents),
        on_docket=at in realm.battles,
        way=way,
        ways={key: label for key, (label, _, _) in CONTENTS_FORMS.items()},
    )
