from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from club.admin.mixins import ReadOnlyAdmin
from club.selectors.people import matching


class RecordAdmin(ReadOnlyAdmin):
    """For records that are edited on the site's own pages, which enforce the rules.

    Its search ignores accents and case, as theirs does.
    """

    site_page: tuple[str, str]
    """The route that "View on site" opens, and the field that gives its argument, if any."""

    def get_view_on_site_url(self, obj: Model | None = None) -> str | None:
        route, field = self.site_page
        return reverse(route, args=[getattr(obj, field)] if field else []) if obj else None

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        if not search_term:
            return queryset, False
        rows = queryset.values_list("pk", *self.search_fields)
        return queryset.filter(pk__in=matching(rows, search_term)), False
