import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(max_length=32)),
                ("cards", models.CharField(max_length=155)),
                (
                    "public_id",
                    models.CharField(
                        default=games.models.new_public_id, max_length=16, unique=True
                    ),
                ),
                ("ranked", models.BooleanField(default=False)),
                ("seed", models.TextField(null=True)),
                ("head_start", models.PositiveIntegerField(default=0)),
                ("started_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True, choices=[("won", "Won"), ("resigned", "Resigned")], max_length=8
                    ),
                ),
                ("time_ms", models.PositiveBigIntegerField(null=True)),
                ("moves", models.PositiveIntegerField(null=True)),
                ("undos", models.PositiveIntegerField(null=True)),
                (
                    "bar",
                    models.CharField(
                        blank=True,
                        choices=[("held", "Held"), ("unranked", "Unranked"), ("banned", "Banned")],
                        max_length=8,
                    ),
                ),
                ("points", models.PositiveSmallIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="DailyDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(max_length=32)),
                ("cards", models.CharField(max_length=155)),
                ("date", models.DateField(unique=True)),
                ("seed", models.CharField(max_length=64)),
                ("opens_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField(db_index=True)),
                ("difficulty", models.PositiveSmallIntegerField()),
                ("par", models.PositiveSmallIntegerField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("opens_at__lt", models.F("closes_at"))),
                        name="a_day_opens_before_it_closes",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HintLine",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("moves", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="StoredReview",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("findings", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="daily",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.dailydeal",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(max_length=32)),
                ("cards", models.CharField(max_length=155)),
                (
                    "public_id",
                    models.CharField(
                        default=games.models.new_public_id, max_length=16, unique=True
                    ),
                ),
                ("seed", models.CharField(max_length=64)),
                ("minutes", models.PositiveSmallIntegerField()),
                ("is_open", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField()),
                ("starts_at", models.DateTimeField(db_index=True, null=True)),
                ("ends_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.race",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="game",
            name="race",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.race",
            ),
        ),
        migrations.CreateModel(
            name="Racer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racing",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racers",
                        to="games.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game_id",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("move", models.CharField(max_length=8)),
                ("elapsed_ms", models.PositiveBigIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("seq__gte", 1)), name="seq_counts_from_1"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("bar", ""), ("outcome", "won"), ("ranked", True)),
                fields=["daily", "time_ms", "id"],
                name="wins_by_time",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("bar", ""), ("outcome", "won"), ("ranked", True)),
                fields=["points", "daily"],
                name="wins_by_points",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("bar", "held")), fields=["id"], name="held_wins"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "-started_at"], name="history"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ranked", True)),
                fields=("daily", "player"),
                name="one_ranked_attempt",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("ranked", False),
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
                    models.Q(("bar", ""), ("outcome", "won"), ("ranked", True)),
                    _connector="OR",
                ),
                name="only_a_listed_win_has_points",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("moves", None), ("outcome", ""), ("time_ms", None), ("undos", None)),
                    models.Q(
                        ("moves__isnull", False),
                        ("outcome__in", ["won", "resigned"]),
                        ("time_ms__isnull", False),
                        ("undos__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="a_result_is_whole",
            ),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.UniqueConstraint(fields=("race", "player"), name="one_place"),
        ),
    ]
