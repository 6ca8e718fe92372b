"""The wheel, installed outside the checkout with only its declared dependencies."""

import subprocess
import sys
import sysconfig
import venv
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from tests.browser.games import open_more
from tests.browser.table import drag
from tests.support.cases import WIN
from tests.support.processes import PATIENCE, ROOT, Site
from tests.support.remote import Remote


def run(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr.decode()


def link_dependencies(site_packages):
    """Lend the pinned packages of requirements/run.txt, so that the test needs no network."""
    for pin in map(Requirement, (ROOT / "requirements" / "run.txt").read_text().splitlines()):
        if pin.marker and not pin.marker.evaluate():
            continue
        package = metadata.distribution(pin.name)
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (site_packages / name).exists():
                (site_packages / name).symlink_to(package.locate_file(name))


@pytest.fixture
def installed(tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    run("hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    run("pip", "--python", home / "bin" / "python", "install", "--no-index", "--no-deps", wheel)
    link_dependencies(Path(sysconfig.get_path("purelib", "venv", {"base": home})))
    # With this PATH there is no Node to be found.
    with Site([home / "bin" / "farmers-wife"], PATH=home / "bin") as site:
        yield site.start().deal_today()


def test_an_installed_copy_serves_a_daily_that_is_won_ranked_and_replayed(visit, installed):
    page = visit(installed)
    missing = []
    page.on("response", lambda response: response.status == 404 and missing.append(response.url))
    page.goto("/")
    page.get_by_role("button", name="Play the daily").click()
    page.wait_for_url("**/games/*")
    game = page.url.rpartition("/")[2]

    player = Remote(installed)
    player.cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    with player.socket(f"/ws/games/{game}") as socket:
        socket.receive("state")
        expect(page.locator("[data-waiting]")).to_be_hidden()
        drag(page, WIN[0])
        assert socket.receive("moved")["move"] == WIN[0]
    # The page makes the last two collections by itself.
    player.play(game, WIN[1:-2])
    expect(page.locator("[data-result]")).to_contain_text("You won")

    open_more(page)
    page.get_by_role("link", name="Replay and review").click()
    page.wait_for_url("**/replay#finding")
    expect(page.locator("[data-pile]")).to_have_count(10)
    page.goto("/leaderboards/")
    expect(page.locator("main")).to_contain_text(player.get("/api/v1/me").json()["player"]["name"])
    assert missing == []
