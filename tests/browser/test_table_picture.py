"""What the table by itself paints: cards, flights and marks."""

import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.lone_table import RUN, choose, expect_marked, position
from tests.browser.table import card, destination

PICTURE = 'document.querySelector(".card-canvas").toDataURL()'


AT_REST = f"""async () => {{
  for (let still = 0; still < 3; ) {{
    const before = {PICTURE};
    await new Promise(requestAnimationFrame);
    still = before === {PICTURE} ? still + 1 : 0;
  }}
}}"""


# Writing any setting makes the table paint itself anew. Smoothed edges may differ a little.
STALE_PIXELS = """async () => {
  const canvas = document.querySelector(".card-canvas");
  const read = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  const before = read();
  document.documentElement.dataset.suits = "four";
  await new Promise(requestAnimationFrame);
  return read().filter((value, i) => Math.abs(value - before[i]) > 96).length;
}"""


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_a_moved_card_flies_unless_motion_is_reduced(lay, motion, flies):
    page = lay(position("4S", "5D"), reduced_motion=motion)
    first_frame = f"""async (view) => {{
      show(view);
      await new Promise(requestAnimationFrame);
      return ({STALE_PIXELS})();
    }}"""
    assert (page.evaluate(first_frame, position("", "5D 4S")) > 0) == flies


@pytest.mark.parametrize("size", [DESKTOP, PHONE, {"width": 640, "height": 360}])
def test_moves_leave_the_picture_that_painting_it_afresh_gives(lay, size):
    page = lay(
        position(f"?? 5D {RUN}", "2C 9D 4C KD 6C JD 8C 3D 7H", "8S", "6D 9C", reserve="TC QC"), size
    )
    choose(page, aid="on")
    for move in ("KS>F", "7H>3", "8S>4", "QC>5", "6C>4", "KD>6"):
        (table.click if move in ("KS>F", "7H>3", "8S>4") else table.drag)(page, move)
        page.mouse.move(0, 0)
        page.evaluate(AT_REST)
        assert page.evaluate(STALE_PIXELS) == 0, move


def test_a_window_taken_to_a_sharper_screen_is_painted_for_it(lay):
    page = lay(size=DESKTOP)
    session = page.context.new_cdp_session(page)
    for density, contrast in ((2, "more"), (3, "no-preference")):
        screen = {**DESKTOP, "deviceScaleFactor": density, "mobile": False}
        session.send("Emulation.setDeviceMetricsOverride", screen)
        # Unlike a real screen, an emulated one has no media query asked again.
        page.emulate_media(contrast=contrast)
        canvas = page.locator(".card-canvas")
        expect(canvas).to_have_attribute("width", str(DESKTOP["width"] * density))


def test_a_press_is_painted_before_any_card_element_changes(lay):
    page = lay()
    page.evaluate(f"""() => addEventListener("pointerup", () => {{
      const before = {PICTURE};
      requestAnimationFrame(() => window.firstFrame = {{
        repainted: before !== {PICTURE},
        pile: document.querySelector("[data-card='4S']").parentElement.dataset.pile,
        busy: table.element.ariaBusy,
      }});
    }})""")
    card(page, "4S").click()
    expect(destination(page, "5")).to_have_accessible_name("Pile 5, 2 cards")
    assert page.evaluate("firstFrame") == {"repainted": True, "pile": "4", "busy": "true"}
    expect(page.locator("[aria-busy]")).to_have_count(0)


def test_ordered_stretches_compress_first_and_other_piles_not_at_all(lay):
    long = "2C 9D 4C KD 6C " + RUN
    page = lay(position(long, "AC 7D"), {"width": 640, "height": 360})
    ordered, loose, apart = (card(page, n).bounding_box()["height"] for n in ("9S", "9D", "AC"))
    assert ordered < loose < apart


def test_suits_have_four_colours_or_two_on_request(lay):
    page = lay()

    def colours():
        return {table.rank_ink(page, name)["colour"] for name in ("5D", "7H", "8S", "8C")}

    assert len(colours()) == 4
    page.evaluate("document.documentElement.dataset.suits = 'two'")
    assert len(colours()) == 2


def test_hovering_or_pointing_at_a_card_shows_its_relations(lay):
    page = lay(position("7H 2C", "8S 3C", "8H", "6D 9C", "6H", reserve="6S 8C"))
    card(page, "7H").hover()
    expect_marked(page, "host", "8S")
    expect_marked(page, "guest", "6D", "6S")
    page.evaluate("table.point(3, '9C')")
    expect(page.locator(".table-cursor")).to_be_visible()
    expect_marked(page, "guest", "8S", "8H")
    page.evaluate("table.point(null)")
    expect(page.locator(".host, .guest, .table-cursor:visible")).to_have_count(0)


@pytest.mark.parametrize("size", [PHONE, {"width": 640, "height": 360}])
def test_arrows_are_short_curves_that_spare_their_own_cards_and_a_lone_card_can_be_marked(
    lay, size
):
    view = position("7H 2C 3C", "2D 9H 4C KD", "KS", "5D 5C 9S 9C 9D", "8S", "QD", reserve="TC JC")
    page = lay(view, size)
    marks = [{"move": move, "tone": "good"} for move in ("7H>5", "JC>6", "8S>4")]
    page.evaluate("(marks) => table.mark(marks)", [*marks, {"card": "KS", "tone": "bad"}])
    expect(page.locator('.move-mark.bad[data-marked="KS"] rect')).to_have_count(1)
    expect(page.locator(".move-mark .line")).to_have_count(3)
    stretch = """(lines) => lines.map((line) => {
      const [a, b] = [0, line.getTotalLength()].map((at) => line.getPointAtLength(at));
      return line.getTotalLength() / Math.hypot(a.x - b.x, a.y - b.y);
    })"""
    assert all(1 < each < 1.1 for each in page.locator(".move-mark .line").evaluate_all(stretch))
    covered = """(line, box) =>
      Array.from({ length: line.getTotalLength() }, (_, i) => line.getPointAtLength(i)).some(
        ({ x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height)"""
    for move, target in {"7H>5": "8S", "JC>6": "QD", "8S>4": "9D"}.items():
        line = page.locator(f'.move-mark[data-move="{move}"] .line')
        assert not any(line.evaluate(covered, table.rank_ink(page, c)) for c in (move[:2], target))


def test_the_optional_help_marks_cards_that_can_move_and_cards_in_sequence(lay):
    page = lay(position("?? 9D 8C 2H", "9S", "5D 4D", "5S", "?? AC", reserve="8D 4H"))
    expect(page.locator(".movable, .in-sequence")).to_have_count(0)
    choose(page, aid="on")
    expect_marked(page, "movable", "8C", "4D", "AC", "4H")
    expect_marked(page, "in-sequence", "8C")
    expect(card(page, "4D")).to_have_accessible_description("Can move.")
    card(page, "4D").click()
    expect_marked(page, "movable", "8C", "AC", "4H")
    expect_marked(page, "in-sequence", "8C", "4D")
    choose(page, aid="off")
    expect(page.locator(".movable, .in-sequence")).to_have_count(0)
