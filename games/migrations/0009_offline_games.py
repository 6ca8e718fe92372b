import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_pauses_and_gentle_deals"),
    ]

    operations = [
        migrations.CreateModel(
            name="OfflineGame",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("key", models.CharField(max_length=32, unique=True)),
            ],
        ),
    ]
