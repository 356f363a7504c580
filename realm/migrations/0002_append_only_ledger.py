from django.db import migrations

from club import append_only


class Migration(migrations.Migration):
    dependencies = [("realm", "0001_initial")]

    operations = [append_only.operation("realm_ledgerentry")]
