from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_kinds"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="hold",
            field=models.CharField(
                blank=True,
                choices=[
                    ("checking", "Not yet checked"),
                    ("pace", "Too fast a pace"),
                    ("unproven", "Fast and unproven"),
                    ("copy", "Repeats another line"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="is_pending",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="is_proven",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="race",
            name="departed",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="racer",
            name="place",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[
                    ("attempt", "Attempt"),
                    ("sprint", "Sprint"),
                    ("race", "Race"),
                    ("practice", "Practice"),
                ],
                default="practice",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("is_pending", True)), fields=["id"], name="pending_games"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("daily", None), ("race", None), ("seed", None)),
                fields=["cards"],
                name="typed_deals",
            ),
        ),
    ]
