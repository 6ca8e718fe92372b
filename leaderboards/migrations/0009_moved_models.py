from django.db import migrations

MOVED = [
    "Round",
    "Entrant",
    "Event",
    "Membership",
    "League",
    "Report",
    "Decision",
    "Feedback",
    "Ghost",
]


class Migration(migrations.Migration):
    """Other apps have taken over these models and their tables."""

    dependencies = [
        ("friends", "0001_initial"),
        ("games", "0016_ghost"),
        ("leaderboards", "0008_kept_runs"),
        ("moderation", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name) for name in MOVED]
        )
    ]
