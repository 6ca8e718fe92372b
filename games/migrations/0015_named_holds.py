from django.apps.registry import Apps
from django.db import migrations


def name_holds(apps: Apps, _: object) -> None:
    """Release 0.1.0 held wins only for their pace, and stored no reason."""
    games = apps.get_model("games", "Game").objects
    games.filter(bar="held", hold="").update(hold="pace")
    # Reversing one of these decisions puts its win on hold again.
    decisions = apps.get_model("leaderboards", "Decision").objects.filter(before__bar="held")
    games.filter(pk__in=decisions.values("game"), hold="").update(hold="pace")


class Migration(migrations.Migration):
    dependencies = [("games", "0014_hints_and_closed_tables"), ("leaderboards", "0008_kept_runs")]

    operations = [migrations.RunPython(name_holds, migrations.RunPython.noop)]
