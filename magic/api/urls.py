from rest_framework.routers import SimpleRouter

from magic.api import views

router = SimpleRouter(use_regex_path=False)
router.register("spells", views.SpellsViewSet, basename="spell")
router.register("casters", views.CastersViewSet, basename="caster")

app_name = "magic_api"
urlpatterns = router.urls
