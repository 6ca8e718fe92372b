from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import Cast

import accounts.models


def keep_numbers(apps: Apps, _: object) -> None:
    """Cookies and games that wait in browsers know existing players by their primary keys."""
    apps.get_model("accounts", "Player").objects.update(public_id=Cast("pk", models.CharField()))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_pending_email")]

    operations = [
        migrations.AddField("player", "public_id", models.CharField(max_length=24, null=True)),
        migrations.RunPython(keep_numbers, migrations.RunPython.noop),
        migrations.AlterField(
            "player",
            "public_id",
            models.CharField(
                default=accounts.models.new_player_id, editable=False, max_length=24, unique=True
            ),
        ),
    ]
