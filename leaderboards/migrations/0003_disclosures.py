from django.apps.registry import Apps
from django.db import migrations


def disclose_what_was_watched(apps: Apps, _: object) -> None:
    disclosure = apps.get_model("games", "Disclosure")
    watched = apps.get_model("leaderboards", "Decision").objects.filter(
        action="watch", moderator__isnull=False, game__daily__isnull=False
    )
    for player_id, daily_id in watched.values_list("moderator", "game__daily").distinct():
        disclosure.objects.get_or_create(player_id=player_id, daily_id=daily_id)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_kinds"), ("leaderboards", "0002_stale_days")]

    operations = [migrations.RunPython(disclose_what_was_watched, migrations.RunPython.noop)]
