from django.urls import path
from rest_framework.routers import SimpleRouter

from tabletop.api import views
from tabletop.switch import switchable

router = SimpleRouter(use_regex_path=False)
router.register("sheets", views.Sheets, basename="sheet")
router.register("prices", views.PricesViewSet, basename="price")

app_name = "tabletop_api"
urlpatterns = switchable(
    [
        path("suits/", views.Suits.as_view(), name="suits"),
        path("odds/", views.Odds.as_view(), name="odds"),
        *router.urls,
    ]
)
