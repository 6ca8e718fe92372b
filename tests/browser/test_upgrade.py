"""A site on the first release is upgraded under its players, and then taken back."""

import re
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.games import expect_unsent, press, second_window, view_after
from tests.browser.table import click, expect_position
from tests.browser.test_races import game_of, use_known_deal
from tests.operations.manual import block_with
from tests.operations.test_backups import run
from tests.support.cases import SEED, WIN
from tests.support.first_release import FirstRelease
from tests.support.processes import ON_POSTGRES, Redis
from tests.support.remote import Remote

pytestmark = pytest.mark.database

LOGIN = {"name": "Old Hand", "password": "four runs collected"}
# The table sends the last two collections itself.
LEFT_AT = len(WIN) - 5


@pytest.fixture
def site(request):
    with ExitStack() as servers:
        settings = {"UNPROVEN_MS_PER_MOVE": 0}
        if ON_POSTGRES:
            settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
            settings["REDIS_URL"] = servers.enter_context(Redis()).start().url
        site = servers.enter_context(FirstRelease(**settings))
        yield site.deal_today().start()
        print(site.output)


def open_game(page, site, path, game):
    second_window(page, site).play(game, WIN[:LEFT_AT])
    page.goto(path)
    expect_position(page, view_after(WIN[:LEFT_AT]))


def finish(page, start):
    for number in range(start, len(WIN) - 2):
        expect_position(page, view_after(WIN[:number]))
        click(page, WIN[number])


def standings(visitor):
    table = visitor.get("/api/v1/leaderboards/standings/all").json()
    return [(row["name"], row["points"]) for row in table["entries"]]


def test_games_a_race_and_open_pages_outlive_an_upgrade_and_there_is_a_way_back(
    visit, site, request, tmp_path
):
    member, guest = Remote(site), Remote(site)
    assert member.post("/api/v1/account/signup", LOGIN).is_success
    member.play(member.start_daily(), WIN)
    practice = guest.start_practice(seed=SEED)
    guest.play(practice, WIN[:9])

    player, racer, onlooker = visit(site), visit(site), visit(site)
    racer.goto("/races/")
    racer.get_by_label("Time limit").select_option("60")
    press(racer, "Make a race")
    path = racer.get_by_label("Link to this race").input_value().removeprefix(site.url)
    use_known_deal(site, path)
    assert guest.post(f"/api/v1{path}/join").is_success
    press(racer, "Start the race")
    expect_position(racer, view_after([]))
    open_game(racer, site, path, game_of(racer))
    racers = guest.get(f"/api/v1{path}").json()["racers"]
    (rival,) = {each["game"] for each in racers} - {game_of(racer)}
    guest.play(rival, WIN[:4])

    player.goto("/")
    press(player, "Play today\u2019s deal")
    expect_position(player, view_after([]))
    open_game(player, site, player.url, game_of(player))
    onlooker.goto("/leaderboards/")
    expect(onlooker.locator("[data-rows] tr")).to_have_count(1)
    assert standings(member) == [(LOGIN["name"], 100)]
    missed = []
    for page in (player, racer, onlooker):
        page.evaluate("window.neverReloaded = true")
        page.on("response", lambda answer: answer.status < 400 or missed.append(answer.url))

    assert site.stop() == 0
    click(player, WIN[LEFT_AT])
    expect_unsent(player, 1)
    if ON_POSTGRES:
        run(site, "backup", tmp_path / "before.jsonl")
    site.upgrade().start()

    expect_unsent(player, 0)
    finish(player, LEFT_AT + 1)
    expect(player.locator("[data-result]")).to_contain_text(f"{len(WIN)} moves · Rank 2 of 2")
    expect(onlooker.locator("[data-rows] tr")).to_have_count(2)
    finish(racer, LEFT_AT)
    expect(racer.locator("[data-result]")).to_contain_text("You finished")
    assert guest.play(rival, WIN[4:])[-1]["status"] == "won"
    expect(racer.locator("[data-placing]")).to_have_text(re.compile("1st of 2"))
    assert guest.play(practice, WIN[9:])[-1]["status"] == "won"
    assert all(page.evaluate("window.neverReloaded") for page in (player, racer, onlooker))

    # Today's pages take over, with what the old ones left in the browser.
    player.reload()
    expect(player.locator("[data-result]")).to_contain_text("You won")
    racer.goto(path)
    expect(racer.get_by_role("heading", name="You came 1st of 2")).to_be_visible()
    assert missed == []
    assert Remote(site).post("/api/v1/account/login", LOGIN).is_success
    assert [points for _, points in standings(member)] == [100, 80]
    assert run(site, "verify") == "Games replayed: 5. Faulty: 0.\n"
    for page in (player, racer, onlooker):
        page.close()
    assert site.stop() == 0
    assert not re.search("Traceback|ERROR", site.output)

    site.downgrade()
    if ON_POSTGRES:
        site.settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        run(site, "restore", tmp_path / "before.jsonl")
    else:
        (copy,) = site.settings["DATA_DIR"].glob("before-*")
        steps = re.sub(r"before-\S+", copy.name, block_with("upgrading.md", "mv db.sqlite3"))
        steps = steps.replace("/var/lib/farmers-wife", str(copy.parent))
        subprocess.run(["sh", "-ec", steps], cwd=copy.parent, check=True)
    site.start()
    assert member.get("/api/v1/me").json()["player"]["name"] == LOGIN["name"]
    assert standings(member) == [(LOGIN["name"], 100)]
    assert guest.play(practice, WIN[9:])[-1]["status"] == "won"
