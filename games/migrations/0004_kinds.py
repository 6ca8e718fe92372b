import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def name_kinds(apps: Apps, _: object) -> None:
    games = apps.get_model("games", "Game").objects
    games.filter(ranked=True).update(kind="attempt")
    games.filter(race__isnull=False, expires_at__isnull=False).update(kind="race")


def mark_ranked(apps: Apps, _: object) -> None:
    apps.get_model("games", "Game").objects.filter(kind="attempt").update(ranked=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_fair_clocks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Disclosure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="one_ranked_attempt",
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="a_ranked_game_is_a_daily_from_the_deal",
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="only_a_listed_win_has_points",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="wins_by_time",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="wins_by_points",
        ),
        migrations.AddField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[("attempt", "Attempt"), ("race", "Race"), ("practice", "Practice")],
                default="practice",
                max_length=10,
            ),
        ),
        migrations.RunPython(name_kinds, mark_ranked),
        migrations.RemoveField(
            model_name="game",
            name="ranked",
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("bar", ""), ("kind", "attempt"), ("outcome", "won")),
                fields=["daily", "time_ms", "id"],
                name="wins_by_time",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("bar", ""), ("kind", "attempt"), ("outcome", "won")),
                fields=["points", "daily"],
                name="wins_by_points",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "attempt")),
                fields=("daily", "player"),
                name="one_ranked_attempt",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "attempt"), _negated=True),
                    models.Q(
                        ("daily__isnull", False), ("expires_at__isnull", False), ("head_start", 0)
                    ),
                    _connector="OR",
                ),
                name="a_ranked_game_is_a_daily_from_the_deal",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("points", None),
                    models.Q(("bar", ""), ("kind", "attempt"), ("outcome", "won")),
                    _connector="OR",
                ),
                name="only_a_listed_win_has_points",
            ),
        ),
        migrations.AddField(
            model_name="disclosure",
            name="daily",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.dailydeal"
            ),
        ),
        migrations.AddField(
            model_name="disclosure",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="disclosures",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="disclosure",
            constraint=models.UniqueConstraint(fields=("player", "daily"), name="one_disclosure"),
        ),
    ]
