import re
from datetime import timedelta

import pytest

from accounts.models import Player
from games.actions.dailies import today
from games.models import Game
from leaderboards.daily.ranks import PAGE_SIZE
from tests.frontend.results import finish, start, winner


def ranks(page):
    return [int(rank) for rank in re.findall(r'data-rank="(\d+)"', page.text)]


def test_ones_own_row_shows_once_on_every_page(client, daily):
    for place in range(PAGE_SIZE + 1):
        winner(daily, f"Mouse {place}", 60_000 + place)
    finish(start(client))
    own = PAGE_SIZE + 2
    assert ranks(client.get("/")) == [*range(1, 6), own]
    assert ranks(client.get("/leaderboards/")) == [*range(1, own + 1)]
    second = client.get(f"/leaderboards/daily/{daily.date}?page=2")
    assert ranks(second) == [own - 1, own]
    assert second.text.count('class="own"') == 1


def test_a_replay_link_leads_to_the_result_until_the_replay_opens(client, daily, clock):
    game = winner(daily, "Quick", 60_000).public_id
    link = f"/games/{game}/replay"
    assert link in client.get("/leaderboards/").text
    assert client.get(link).url == f"/results/{game}"
    clock.now = daily.contested_until
    assert client.get(link).status_code == 200


def test_the_filters_rank_within_themselves_and_carry_over(client, daily):
    winner(daily, "A guest", 60_000)
    Game.objects.filter(pk=winner(daily, "Undoer", 61_000).pk).update(undos=1)
    winner(daily, "Purist", 62_000)
    Player.objects.update(is_guest=False)
    Player.objects.filter(name="A guest").update(is_guest=True)
    page = client.get("/leaderboards/").text
    assert page.count("data-guest>") == 1
    assert 'href="/players/A%20guest"' in page
    assert ranks(client.get("/leaderboards/?members=1")) == [1, 2]
    both = client.get("/leaderboards/?members=1&no_undo=1")
    assert ranks(both) == [1]
    assert "Purist" in both.text
    for address in (f"/ws/leaderboards/daily/{daily.date}", f"/daily/{daily.date}/csv"):
        assert f'{address}?members=1&amp;no_undo=1"' in both.text
    assert "with 1 win." in both.text


@pytest.mark.parametrize(
    ("bar", "notice"),
    [("held", "once a moderator has checked it"), ("unranked", "has unranked your win")],
)
def test_a_win_that_is_off_the_board_is_explained_to_its_player(client, daily, bar, notice):
    finish(start(client))
    assert notice not in client.get("/").text
    Game.objects.update(bar=bar, hold="pace")
    for address in ("/", "/leaderboards/"):
        assert notice in client.get(address).text
        assert notice not in type(client)().get(address).text


def test_the_neighbouring_days_skip_one_that_was_never_dealt(client, daily, clock):
    clock.now += timedelta(days=2)
    later = today(clock.now)
    page = client.get("/leaderboards/").text
    assert f'rel="prev" href="/leaderboards/daily/{daily.date}"' in page
    page = client.get(f"/leaderboards/daily/{daily.date}").text
    assert f'rel="next" href="/leaderboards/daily/{later.date}"' in page


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("daily/tomorrow", "YYYY-MM-DD"),
        ("daily/2027-02-30", "YYYY-MM-DD"),
        ("daily/9999-12-31", "dealt yet"),
        ("daily/0001-01-01", "never dealt"),
        ("?page=0", "numbered from 1"),
        ("?page=²", "numbered from 1"),
        ("?page=" + "9" * 30, "numbered from 1"),
        ("?page=2", "no page 2"),
    ],
)
def test_a_wrong_address_is_explained(client, daily, address, cause):
    page = client.get(f"/leaderboards/{address}")
    assert page.status_code == 404
    assert cause in page.text
