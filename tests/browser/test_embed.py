"""A game's player inside a page of another origin."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import SEED, WIN
from tests.support.remote import Remote


@pytest.fixture
def blog(tmp_path):
    """The address of another site, which serves `tmp_path`."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://localhost:{server.server_port}/"
        server.shutdown()


def test_an_embed_plays_on_another_site_and_no_other_page_shows(visit, site, blog, tmp_path):
    player = Remote(site)
    game = player.start_practice(seed=SEED)
    player.play(game, WIN)
    replay = f"{site.url}/games/{game}/replay"
    code = Remote(site).get(f"/oembed?url={replay}").json()["html"]
    (tmp_path / "index.html").write_text(code)
    (tmp_path / "other.html").write_text(f'<iframe src="{replay}"></iframe>')

    page = visit(site, reduced_motion="no-preference")
    page.goto(blog)
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("button", name="Pause")).to_be_visible()
    expect(frame.locator("[data-moves]")).not_to_have_text("0 moves")
    assert page.context.cookies() == []
    with page.expect_popup() as opened:
        frame.get_by_role("link", name="Farmer\u2019s Wife").click()
    expect(opened.value.locator("[data-playback]")).to_be_visible()
    opened.value.close()

    page.emulate_media(reduced_motion="reduce")
    page.reload()
    expect(frame.locator("[data-step]")).to_have_text("The deal")
    expect(frame.get_by_role("button", name="Play", exact=True)).to_be_visible()
    frame.get_by_role("button", name="Step forward").click()
    expect(frame.locator("[data-moves]")).to_have_text("1 move")

    with page.expect_event("requestfailed") as failed:
        page.goto(f"{blog}other.html")
    assert (failed.value.url, failed.value.failure) == (replay, "net::ERR_BLOCKED_BY_RESPONSE")

    page.goto(f"/games/{game}/embed")
    expect_accessible(page)
