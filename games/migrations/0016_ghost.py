import django.db.models.deletion
from django.db import migrations, models

MOVED = ["ghost"]
RENAME = "ALTER TABLE {}_{model} RENAME TO {}_{model}"


class Migration(migrations.Migration):
    """Takes these models over from `leaderboards`, with their rows."""

    dependencies = [
        ("games", "0015_named_holds"),
    ]

    state_operations = [
        migrations.CreateModel(
            name="Ghost",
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
                ("line", models.TextField(blank=True)),
                (
                    "rival",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("line", ""), ("rival__isnull", False)),
                            models.Q(("rival", None), models.Q(("line", ""), _negated=True)),
                            _connector="OR",
                        ),
                        name="a_ghost_is_a_game_or_a_line",
                    )
                ],
            },
        ),
    ]

    operations = [
        migrations.RunSQL(
            sql=[RENAME.format("leaderboards", "games", model=model) for model in MOVED],
            reverse_sql=[RENAME.format("games", "leaderboards", model=model) for model in MOVED],
            state_operations=state_operations,
        )
    ]
