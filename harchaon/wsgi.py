import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harchaon.settings")
site = get_wsgi_application()

# These import models, so Django must be set up first.
from harchaon.hosting.chunked import with_content_length  # noqa: E402
from harchaon.hosting.giving_way import shorten_pauses  # noqa: E402
from harchaon.hosting.pools import with_line_for_visitors  # noqa: E402

shorten_pauses()
application = with_content_length(with_line_for_visitors(site))
