import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("realm", "0020_land_events_as_closed")]

    operations = [
        migrations.CreateModel(
            name="SnapshotData",
            fields=[
                (
                    "snapshot",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="stored",
                        serialize=False,
                        to="realm.snapshot",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
        # The default lets the column be added again when this is reversed.
        migrations.AlterField("snapshot", "data", models.BinaryField(default=b"")),
        migrations.RunSQL(
            "INSERT INTO realm_snapshotdata (snapshot_id, data) SELECT id, data FROM realm_snapshot",
            "UPDATE realm_snapshot SET data = "
            "(SELECT data FROM realm_snapshotdata WHERE snapshot_id = realm_snapshot.id)",
        ),
        migrations.RemoveField("snapshot", "data"),
    ]
