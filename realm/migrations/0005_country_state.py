from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("realm", "0004_imprints_for_replays")]

    operations = [
        migrations.AlterModelTable("country", "realm_country"),
        migrations.RenameModel("Country", "CountryState"),
        migrations.AlterModelOptions(
            "countrystate", {"verbose_name": "country", "verbose_name_plural": "countries"}
        ),
    ]
