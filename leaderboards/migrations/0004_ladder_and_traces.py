import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_sprints"),
        ("leaderboards", "0003_disclosures"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Band",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(max_length=32)),
                ("second", models.PositiveSmallIntegerField()),
                ("rungs", models.IntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("rules", "second"), name="one_band")
                ],
            },
        ),
        migrations.CreateModel(
            name="Resemblance",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="resemblance",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("is_solvers", models.BooleanField()),
                ("line", models.TextField()),
                ("percent", models.PositiveSmallIntegerField()),
                (
                    "original",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Trace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_solvers", models.BooleanField(default=False)),
                ("line", models.TextField()),
                ("placings", models.CharField(max_length=52)),
                ("reached_at", models.DateTimeField()),
                ("seq", models.PositiveIntegerField()),
                ("traced_at", models.DateTimeField()),
                (
                    "daily",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.dailydeal",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="trace",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rung",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(max_length=32)),
                ("average_ms", models.PositiveIntegerField()),
                ("best_ms", models.PositiveIntegerField()),
                ("best_game", models.CharField(max_length=16)),
                ("sprints", models.PositiveSmallIntegerField()),
                ("until", models.DateTimeField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rungs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["rules", "average_ms", "player"], name="rungs_by_average")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "rules"), name="one_rung")
                ],
            },
        ),
    ]
