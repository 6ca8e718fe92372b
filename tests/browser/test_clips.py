"""Saving a replay as a GIF."""

import itertools
import re

from PIL import Image, ImageChops, ImageSequence
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.test_accessibility import expect_accessible
from tests.browser.test_studio import stored
from tests.support.cases import WIN

MOST_BYTES = 5_000_000
BAR = 40
NOISE = """() => {
  CanvasRenderingContext2D.prototype.getImageData = (x, y, width, height) => {
    const noise = new ImageData(width, height);
    for (let i = 0; i < noise.data.length; i++) noise.data[i] = Math.random() * 256 & 0xe0;
    return noise;
  };
}"""


def open_dialog(page, game, move):
    page.goto(f"/games/{game}/replay#{move}")
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Save a clip").click()
    return page.get_by_role("dialog", name="Save a clip")


def save(page, dialog):
    with page.expect_download(timeout=90_000) as download:
        dialog.get_by_role("button", name="Save").click()
    expect(dialog.get_by_role("status")).to_contain_text("Saved as a GIF")
    assert download.value.suggested_filename.endswith(".gif")
    return download.value.path()


def tables_in(path):
    with Image.open(path) as clip:
        below_bar = (0, BAR, *clip.size)
        return [frame.convert("RGB").crop(below_bar) for frame in ImageSequence.Iterator(clip)]


def test_a_stretch_of_a_game_is_saved_as_a_gif_that_moves_and_stays_small(visit, site):
    page = visit(site, PHONE)
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    dialog = open_dialog(page, stored(site, WIN), 4)
    dialog.get_by_label("Some moves").check()
    expect(dialog.get_by_label("From move")).to_have_value("5")
    expect_accessible(page)
    dialog.get_by_label("To move").fill("4")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.locator("input:invalid")).to_have_accessible_name("To move")
    dialog.get_by_label("To move").fill("9")
    encoder = re.compile(r"/chunks/film-\w+\.js")
    assert not list(filter(encoder.search, loaded))
    assert not encoder.search(page.request.get("/worker.js").text())

    path = save(page, dialog)
    (library,) = filter(encoder.search, loaded)
    assert "Copyright (c) 2017 Matt DesLauriers" in page.request.get(library).text()
    tables = tables_in(path)
    assert len(tables) == 1 + 5 * 3
    assert all(ImageChops.difference(a, b).getbbox() for a, b in itertools.pairwise(tables))
    assert path.stat().st_size < MOST_BYTES

    # Noise can't be compressed, so sixteen frames of it would be too large.
    page.evaluate(NOISE)
    path = save(page, dialog)
    assert 1 < len(tables_in(path)) < len(tables)
    assert path.stat().st_size < MOST_BYTES
