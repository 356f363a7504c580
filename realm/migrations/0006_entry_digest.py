from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("realm", "0005_country_state")]

    operations = [
        migrations.RenameModel("Imprint", "EntryDigest"),
        migrations.AlterField(
            "entrydigest",
            "entry",
            models.OneToOneField(
                "club.JournalEntry",
                models.PROTECT,
                primary_key=True,
                related_name="entry_digest",
                serialize=False,
            ),
        ),
    ]
