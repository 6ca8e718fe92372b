import re
from datetime import timedelta

import pytest

from games.actions.dailies import today
from leaderboards.ranks import PAGE_SIZE
from tests.frontend.results import finish, start, winner


def ranks(page):
    return [int(rank) for rank in re.findall(r'data-rank="(\d+)"', page.text)]


def test_ones_own_row_shows_once_on_every_page(client, daily):
    for place in range(PAGE_SIZE + 1):
        winner(daily, f"Mouse {place}", 60_000 + place)
    finish(start(client))
    own = PAGE_SIZE + 2
    assert ranks(client.get("/")) == [*range(1, 11), own]
    assert ranks(client.get("/leaderboards/")) == [*range(1, PAGE_SIZE + 1), own]
    second = client.get(f"/leaderboards/daily/{daily.date}?page=2")
    assert ranks(second) == [own - 1, own]
    assert second.text.count('class="own"') == 1


def test_replays_are_linked_only_for_those_who_may_open_them(client, daily, clock):
    link = f"/games/{winner(daily, 'Quick', 60_000).public_id}/replay"
    address = f"/leaderboards/daily/{daily.date}"
    assert link not in client.get(address).text
    clock.now = daily.contested_until
    assert link in client.get(address).text
    assert client.get(link).status_code == 200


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
