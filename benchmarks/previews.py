"""The server's CPU time for a shared link's picture: the first time, and from the cache."""

import sys
from collections import defaultdict
from statistics import median

from benchmarks.rig import cpu_us, report
from tests.support.cases import SEED, WIN
from tests.support.processes import Site
from tests.support.remote import Remote

MOST_MS = 50
_ROUNDS = 9


def _links(site: Site, number: int) -> dict[str, str]:
    """One link of each kind. Each round's pictures differ, so that none is in the cache."""
    host, friends = Remote(site), [Remote(site) for _ in range(number)]
    daily, practice = host.start_daily(), host.start_practice(seed=SEED)
    for game in (daily, practice):
        host.play(game, [WIN[0], "undo"] * number + WIN)
    # Games this quick would all take 0:00.
    site.python(
        "from games.models import Game\n"
        f"Game.objects.filter(public_id__in={[daily, practice]}).update(time_ms={187 + number}000)"
    )
    challenge = host.post(f"/api/v1/games/{practice}/challenge").json()["id"]
    race = host.post("/api/v1/races").json()["id"]
    event = host.post("/api/v1/events", {"name": "Evening"}).json()["id"]
    league = host.post("/api/v1/leagues", {"name": "Mice"}).json()["id"]
    code = host.get(f"/api/v1/leagues/{league}").json()["invitation"].rpartition("/")[2]
    for friend in friends:
        for path in (f"races/{race}/join", f"events/{event}/join", f"invitations/{code}"):
            friend.post(f"/api/v1/{path}").raise_for_status()
    return {
        "result with cards": f"/results/{practice}",
        "secret result": f"/results/{daily}",
        "replay": f"/games/{practice}",
        "race": f"/races/{race}",
        "event": f"/events/{event}",
        "challenge": f"/challenges/{challenge}",
        "invitation": f"/invitations/{code}",
    }


def _cpu_ms(site: Site, link: str) -> float:
    before = cpu_us(site)
    Remote(site).get(f"{link}/preview.jpg").raise_for_status()
    return (cpu_us(site) - before) / 1000


def main() -> int:
    first, again = defaultdict(list), []
    with Site(RATE_LIMITS="off") as site:
        site.deal_today().start()
        for number in range(_ROUNDS):
            for kind, link in _links(site, number).items():
                first[kind].append(_cpu_ms(site, link))
                again.append(_cpu_ms(site, link))
    met = [
        report(
            f"{kind}, at most {MOST_MS} ms of CPU",
            f"median {median(costs):.0f} ms, worst {max(costs):.0f} ms",
            max(costs) <= MOST_MS,
        )
        for kind, costs in first.items()
    ]
    print(f"From the cache: median {median(again):.0f} ms")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
