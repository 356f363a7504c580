"""Names the admin site, and unregisters the unsafe admins of other packages."""

from importlib import import_module

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group
from knox.models import AuthToken

from club.forms.accounts import AdminSignInForm

for later in ("django.contrib.auth.admin", "knox.admin"):
    import_module(later)  # They would otherwise register after this module has run.

admin.site.site_header = admin.site.site_title = "Harchaon"
admin.site.index_title = "The club’s records"
admin.site.login_form = AdminSignInForm
apps.get_app_config("axes").verbose_name = "Sign-ins"

# Rights follow roles, so groups would grant nothing.
admin.site.unregister(Group)
# Its add page would let any officer create a token for the Marshall or a rival's liaison.
admin.site.unregister(AuthToken)
