from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("harchaon.hub.urls")),
    path("", include("club.urls")),
    path("", include("club.members.urls")),
    path("realm/", include("realm.web.urls")),
    path("magic/", include("magic.urls")),
    path("tabletop/", include("tabletop.urls")),
    path("admin/", admin.site.urls),
    path("api/", include("harchaon.hub.api")),
    path("api/v1/", include("club.api.urls")),
    path("api/v1/", include("club.members.api")),
    path("api/v1/realm/", include("realm.web.api.urls")),
    path("api/v1/magic/", include("magic.api.urls")),
    path("api/v1/tabletop/", include("tabletop.api.urls")),
]

handler400 = "harchaon.hosting.errors.bad_request"
handler403 = "harchaon.hosting.errors.forbidden"
handler404 = "harchaon.hosting.errors.not_found"
handler500 = "harchaon.hosting.errors.server_error"
