"""All of a player's games at once: handed to another player, or written out for their own."""

import datetime as dt
import json
from dataclasses import replace

from accounts.models import Player
from games import visibility
from games.engine import write_record
from games.engine.cards import HIDDEN
from games.models import Game


def hand_over(guest: Player, member: Player) -> None:
    """Where both attempted one daily, the attempt that began first stays ranked."""
    attempts = Game.objects.filter(player__in=[guest, member], ranked=True)
    rivals = attempts.filter(daily__in=guest.games.filter(ranked=True).values("daily"))
    seen, later = set(), []
    for game_id, daily_id in rivals.order_by("started_at", "pk").values_list("pk", "daily"):
        if daily_id in seen:
            later.append(game_id)
        seen.add(daily_id)
    Game.objects.filter(pk__in=later).update(ranked=False, bar="")
    guest.games.update(player=member)


def exported(player: Player, now: dt.datetime) -> dict[str, str]:
    """A record for each game, and `games.json` with what records leave out."""
    files, index = {}, []
    for game in (
        player.games.select_related("daily", "race").order_by("started_at", "pk").iterator()
    ):
        entries = game.entries()
        record = replace(game.record(), seed=visibility.seed_for(player, game, now))
        deal = visibility.deal_for(player, game, record.trail(), now)
        text = write_record(replace(record, deal=deal))
        if HIDDEN in deal:
            text = (
                "# This deal is still contested, so the cards never turned are left out.\n" + text
            )
        files[f"games/{game.public_id}.txt"] = text
        index.append(
            {
                "id": game.public_id,
                "rules": game.rules,
                "date": game.daily.date.isoformat() if game.daily else None,
                "race": game.race.public_id if game.race else None,
                "ranked": game.ranked,
                "bar": game.bar or None,
                "started_at": game.started_at.isoformat(),
                "status": game.status_at(now),
                "time_ms": game.time_ms,
                "points": game.points,
                "elapsed_ms": [elapsed_ms for _, elapsed_ms in entries],
            }
        )
    return files | {"games.json": json.dumps(index, indent=1)}
