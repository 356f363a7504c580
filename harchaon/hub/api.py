"""The API's index, its schema and its interactive docs."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import include, path, reverse
from django.views.decorators.http import require_GET
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2
from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers, views
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.schemas.generators import EndpointEnumerator

from club import web

ROOT = "/api/v1/"


class IndexSerializer(serializers.Serializer[Any]):
    docs = serializers.URLField()
    schema = serializers.URLField()
    resources = serializers.DictField(child=serializers.URLField())


class Index(views.APIView):
    """Where to start: the docs, the schema, and all that can be read without an id."""

    permission_classes = [permissions.AllowAny]

    @extend_schema(operation_id="index", tags=["start"], responses=IndexSerializer)
    def get(self, request: Request) -> Response:
        link = request.build_absolute_uri
        resources = {route.removeprefix(ROOT).strip("/"): link(route) for route in _readable()}
        docs, schema = link(reverse("api_docs")), link(reverse("api_schema"))
        return Response({"docs": docs, "schema": schema, "resources": resources})


class Schema(views.APIView):
    permission_classes = [permissions.AllowAny]
    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer]

    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(_schema())


@require_GET
def docs(request: web.Request) -> HttpResponse:
    return render(request, "hub/api_docs.html")


@cache
def _schema() -> dict[str, Any]:
    """The same for every caller, and slow to draw."""
    return SchemaGenerator().get_schema(public=True)


@cache
def _readable() -> list[str]:
    endpoints = EndpointEnumerator().get_api_endpoints()
    routes = {route for route, method, _ in endpoints if method == "GET" and "{" not in route}
    return sorted(route for route in routes if route.startswith(ROOT) and route != ROOT)


urlpatterns = [
    path("v1/", Index.as_view(), name="api_index"),
    path("v1/", include("harchaon.archive.api")),
    path("v1/", include("harchaon.hub.personal_data_api")),
    path("v1/", include("harchaon.rules_file.api")),
    path("schema/", Schema.as_view(), name="api_schema"),
    path("docs/", docs, name="api_docs"),
]
