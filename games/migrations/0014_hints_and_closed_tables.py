from django.apps.registry import Apps
from django.db import migrations


def note_hints(apps: Apps, _: object) -> None:
    games = apps.get_model("games", "Game").objects
    for hinted in (
        apps.get_model("games", "HintLine").objects,
        apps.get_model("games", "Challenge").objects.filter(had_hints=True),
    ):
        games.filter(pk__in=hinted.values("game")).update(had_hints=True)


def close_tables(apps: Apps, _: object) -> None:
    """Tables used to be open unless the host closed them, and a rematch inherits them."""
    apps.get_model("games", "Race").objects.update(has_closed_tables=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0013_outages_and_help")]

    operations = [
        migrations.RunPython(note_hints, migrations.RunPython.noop),
        migrations.RunPython(close_tables, migrations.RunPython.noop),
        migrations.RemoveField("challenge", "had_hints"),
    ]
