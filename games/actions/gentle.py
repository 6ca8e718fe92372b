"""The gentle deal: the same easy deal for everyone that day, played as practice."""

from accounts.locks import acting
from accounts.models import Player
from core.lanes import Lane
from games.actions import deals
from games.actions.practice import start_practice
from games.engine import Record
from games.models import DailyDeal, Game

_dealing = Lane(1)


def gentle_seed(daily: DailyDeal) -> str:
    """The gentle deal's seed, dealt on first use. Across servers, the first one stored wins."""
    if daily.gentle_seed:
        return daily.gentle_seed
    undealt = DailyDeal.objects.filter(pk=daily.pk, gentle_seed="")
    with _dealing.turn():
        if undealt.exists():
            undealt.update(gentle_seed=deals.random_seed(daily.rule_set, "easy", deals.SHORT_SEED))
    daily.refresh_from_db(fields=["gentle_seed"])
    return daily.gentle_seed


def start_gentle(player: Player, daily: DailyDeal) -> Game:
    """The player's unfinished game on the gentle deal, or else a new one."""
    record = Record.seeded(daily.rule_set, gentle_seed(daily))
    with acting(player):
        unfinished = player.games.filter(gentle=daily, outcome="").order_by("started_at").last()
        return unfinished or start_practice(player, record, gentle=daily)
