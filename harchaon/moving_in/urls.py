from django.urls import path

from harchaon.moving_in import views

urlpatterns = [
    path("moving-in/", views.moving_in, name="moving_in"),
    path("moving-in/templates/<str:name>", views.template, name="moving_in_template"),
    path("moving-in/paint/", views.paint, name="moving_in_paint"),
    path("moving-in/columns/", views.columns, name="moving_in_columns"),
    path("moving-in/remove/", views.remove, name="moving_in_remove"),
    path("moving-in/preview/", views.preview, name="moving_in_preview"),
    path("moving-in/next/", views.next_steps, name="moving_in_next"),
]
