from django.contrib.sessions.models import Session

from accounts import signals
from accounts.models import Player
from games.live import logins
from tests.support.cases import SEED
from tests.support.sockets import call
from tests.support.visitors import Visitor


async def test_an_ended_login_loses_its_sockets_and_no_others(dial, ann):
    game_id = await call(ann.start_practice, seed=SEED)
    player, phone = await call(lambda: ann.player), Visitor()
    await call(phone.client.force_login, player)
    ended, kept = await dial(game_id, ann), await dial(game_id, phone)
    await call(ann.client.logout)
    await call(signals.changed.send, Player, player=player)
    assert await ended.close_code() == 4401
    assert await kept.is_quiet()


async def test_that_holds_when_the_news_is_lost(dial, ann, monkeypatch):
    monkeypatch.setattr(logins, "SWEEP_S", 0.02)
    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    await call(Session.objects.all().delete)
    assert await line.close_code() == 4401
