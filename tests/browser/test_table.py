"""The table by itself, under a real mouse and finger, with the rules' copy in place of a game."""

import pytest
from playwright.sync_api import expect

from games.engine import RULE_SETS
from tests.browser import table
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.table import Finger, card, centre, destination

MOUNT = """async ([rules, opening, playable]) => {
  const { Table } = await import("/js/table/table.js");
  const { apply, legalMoves } = await import("/js/rules/moves.js");
  const element = document.body.appendChild(document.createElement("div"));
  element.className = "table-box";
  element.style.height = "100vh";
  let position;
  window.reports = [];
  window.show = (next, lastMove) => {
    position = next;
    table.show(position, { legal: playable ? legalMoves(rules, position) : [], lastMove, rules });
  };
  const table = new Table(element, {
    onMove(move) { reports.push(move); show(apply(rules, position, move), move); },
    onRefuse(move) { reports.push(`refused ${move}`); },
  });
  window.table = table;
  show(opening);
}"""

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

RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"


def position(*piles, reserve="", foundation=""):
    return {
        "piles": [pile.split() for pile in piles] + [[]] * (10 - len(piles)),
        "reserve": reserve.split(),
        "foundations": [foundation.split()] if foundation else [],
    }


# The 7 has two places to go, the 4 and the reserve's Jack one each, and the 2 none.
OPENING = position("?? 2D 7H KC", "8S", "8C", "9D 4S", "5D", "QD", reserve="TC JC")


@pytest.fixture
def lay(visit, site):
    def lay_out(view=OPENING, size=DESKTOP, playable=True, **options):
        page = table.open_blank(visit(site, size, **options))
        page.evaluate(MOUNT, [RULE_SETS["classic"].data(), view, playable])
        return page

    return lay_out


def expect_reports(page, *reports):
    page.wait_for_function("(n) => reports.length >= n", arg=len(reports))
    assert page.evaluate("reports") == list(reports)


def hold(page, name, to):
    page.mouse.move(*centre(card(page, name)))
    page.mouse.down()
    page.mouse.move(*to, steps=2)


def test_cards_are_children_of_their_pile_and_face_down_ones_have_no_name(lay):
    page = lay()
    assert table.shown(page) == OPENING
    expect(page.locator('[data-pile="1"] > *')).to_have_count(4)
    expect(page.locator('[data-pile="1"] [data-card]')).to_have_count(3)
    expect(card(page, "7H")).to_have_accessible_name("7 of hearts")
    expect(destination(page, "1")).to_have_accessible_name("Pile 1, 1 face down, 4 cards")
    expect(destination(page, "7")).to_have_accessible_name("Pile 7, empty")


def test_a_dragged_card_takes_along_all_on_it_and_stays_marked(lay):
    page = lay()
    card(page, "7H").drag_to(destination(page, "3"))
    after = position("?? 2D", "8S", "8C 7H KC", "9D 4S", "5D", "QD", reserve="TC JC")
    table.expect_position(page, after)
    expect(page.locator(".last-moved")).to_have_attribute("data-card", "7H")


def test_an_illegal_drop_is_refused_and_the_cards_go_back(lay):
    page = lay()
    home = card(page, "7H").bounding_box()
    table.drag(page, "7H>5")
    expect_reports(page, "refused 7H>5")
    assert table.shown(page) == OPENING
    assert card(page, "7H").bounding_box() == home


@pytest.mark.parametrize(
    ("between", "share", "move"),
    [("23", 0.4, "7H>2"), ("23", 0.6, "7H>3"), ("34", 0.7, "7H>3")],
)
def test_a_drop_goes_to_the_legal_pile_it_overlaps_most_at_any_height(lay, between, share, move):
    page = lay()
    left, right = (centre(destination(page, pile))[0] for pile in between)
    hold(page, "7H", (left + (right - left) * share, DESKTOP["height"] - 5))
    expect(page.locator(".aimed")).to_have_attribute("data-pile", move[3:])
    page.mouse.up()
    expect_reports(page, move)


def test_a_card_put_back_on_its_own_pile_is_neither_played_nor_refused(lay):
    page = lay()
    x, y = centre(card(page, "7H"))
    hold(page, "7H", (x + 30, y + 100))
    page.mouse.up()
    card(page, "4S").click()
    expect_reports(page, "4S>5")


@pytest.mark.parametrize(("size", "press"), [(DESKTOP, "click"), (PHONE, "tap")])
def test_one_press_plays_a_card_with_one_destination_and_several_light_up(lay, size, press):
    page = lay(size=size)
    for name in ("4S", "JC", "2D", "7H"):
        getattr(card(page, name), press)()
    expect(page.locator(".target")).to_have_count(2)
    expect_reports(page, "4S>5", "JC>6", "refused 2D")
    getattr(destination(page, "3"), press)()
    expect_reports(page, "4S>5", "JC>6", "refused 2D", "7H>3")
    expect(page.locator(".target")).to_have_count(0)


def test_a_press_that_misses_the_lit_piles_plays_nothing(lay):
    page = lay()
    card(page, "7H").click()
    card(page, "4S").click()
    expect_marked(page, "held", "4S")
    destination(page, "2").click()
    expect_reports(page, "refused 4S>2")


def test_a_second_press_puts_a_card_down(lay):
    page = lay()
    card(page, "7H").click()
    expect(page.locator(".held")).to_have_count(2)
    card(page, "7H").click()
    expect(page.locator(".held, .target")).to_have_count(0)


def test_empty_piles_count_as_one_destination(lay):
    page = lay()
    card(page, "KC").click()
    expect_reports(page, "KC>7")


def test_a_triple_click_does_not_play_the_card_it_uncovers(lay):
    page = lay(position("7H 4S", "8S", "5D", "QD", "JC"))
    x, y = centre(card(page, "4S"))
    session = page.context.new_cdp_session(page)
    now = page.evaluate("Date.now() / 1000")
    # The events carry their own times, so a slow machine cannot spread them out.
    for n, kind in enumerate(["mousePressed", "mouseReleased"] * 3):
        event = {"type": kind, "x": x, "y": y, "button": "left", "timestamp": now + n * 0.03}
        session.send("Input.dispatchMouseEvent", event)
    card(page, "JC").click()
    expect_reports(page, "4S>3", "JC>4")


def test_pressing_the_king_of_a_finished_run_collects_it(lay):
    page = lay(position(f"5D {RUN}"))
    expect(page.locator(".collectable")).to_have_attribute("data-card", "KS")
    card(page, "KS").click()
    table.expect_position(page, position("5D", foundation=RUN))


def test_pressing_an_empty_foundation_collects_the_finished_run(lay):
    page = lay(position(f"5D {RUN}"))
    page.locator(".awaiting").click()
    expect_reports(page, "KS>F")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_finished_run_can_be_dragged_to_the_foundations(lay, size):
    page = lay(position(*[""] * 9, f"5D {RUN}"), size)
    table.drag(page, "KS>F")
    expect_reports(page, "KS>F")


def test_a_take_back_is_never_a_single_press(lay):
    page = lay(position("2D", foundation=RUN))
    card(page, "AS").click()
    expect(page.locator(".target")).to_have_attribute("data-pile", "1")
    expect_reports(page)
    card(page, "2D").click()
    expect_reports(page, "AS>1")


def test_a_finger_drags_without_scrolling_the_page(lay):
    page = lay(size=PHONE)
    page.evaluate("document.body.style.height = '300vh'")
    table.drag_finger(page, centre(card(page, "7H")), (centre(card(page, "8C"))[0], 10))
    expect_reports(page, "7H>3")
    assert page.evaluate("scrollY") == 0


def test_a_drag_outlives_a_change_elsewhere_on_the_table(lay):
    page = lay()
    hold(page, "7H", centre(destination(page, "2")))
    expect(page.locator(".carried")).to_have_count(2)
    page.evaluate("(view) => show(view)", position("?? 2D 7H KC", "8S", "8C", "9D", "5D 4S"))
    page.mouse.up()
    expect_reports(page, "7H>2")


def test_a_drag_ends_when_its_cards_are_moved_from_elsewhere(lay):
    page = lay()
    hold(page, "7H", centre(destination(page, "2")))
    expect(page.locator(".carried")).to_have_count(2)
    page.evaluate("(view) => show(view)", position("?? 2D", "8S", "8C 7H KC", "9D 4S", "5D"))
    expect(page.locator(".carried")).to_have_count(0)
    page.mouse.up()
    card(page, "4S").click()
    expect_reports(page, "4S>5")


def test_a_table_without_legal_moves_is_only_to_be_looked_at(lay):
    page = lay(playable=False)
    card(page, "4S").click()
    card(page, "7H").drag_to(destination(page, "2"))
    expect_reports(page)
    assert table.shown(page) == OPENING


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


def expect_marked(page, mark, *names):
    marked = page.locator(f".playing-card.{mark}")
    expect(marked).to_have_count(len(names))
    assert set(marked.evaluate_all("cards => cards.map((el) => el.dataset.card)")) == set(names)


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


def test_holding_a_card_shows_its_relations_and_does_not_play_it(lay):
    page = lay(size=PHONE)
    finger = Finger(page)
    finger.down(centre(card(page, "4S")))
    expect_marked(page, "host", "5D")
    finger.up(after=1)
    expect_marked(page, "held", "4S")
    expect_reports(page)


def test_a_triple_tap_on_a_destination_does_not_play_that_card(lay):
    page = lay(position("7H", "8S", "8C", "9D"), PHONE)
    x, y = centre(card(page, "8C"))
    finger = Finger(page)
    for point in (centre(card(page, "7H")), (x, y - 15), (x + 6, y - 15), (x, y - 12)):
        finger.down(point)
        finger.up()
    finger.down(centre(card(page, "8S")))
    finger.up()
    expect_reports(page, "7H>3", "8S>4")


CROWDED = position(
    " ".join(rank + suit for suit in "CDH" for rank in "KQJT98765432A"), "8S", "6S", "JS"
)


def test_sliding_along_a_pile_magnifies_its_cards_and_shifts_none(lay):
    page = lay(CROWDED, PHONE)
    places = "cards => cards.map((el) => el.getBoundingClientRect().y)"
    before = page.locator("[data-card]").evaluate_all(places)
    finger, lens = Finger(page), page.locator(".card-lens")
    finger.down(centre(card(page, "QC")))
    for name in ("2C", "7D"):
        finger.move(centre(card(page, name)))
        expect(lens).to_have_attribute("data-magnified", name)
    assert page.locator(".lens-chosen").bounding_box()["height"] >= 40
    assert page.locator("[data-card]").evaluate_all(places) == before
    finger.up()
    expect(lens).to_be_hidden()
    expect(page.locator(".held").first).to_have_attribute("data-card", "7D")
    card(page, "8S").tap()
    expect_reports(page, "7D>2")


@pytest.mark.parametrize(("rest", "move"), [(0.5, "7D>2"), (0.01, "7C>2")])
def test_a_slide_that_leaves_its_pile_drags_the_card_last_rested_on(lay, rest, move):
    page = lay(CROWDED, PHONE)
    finger = Finger(page)
    finger.down(centre(card(page, "7C")))
    x, y = centre(card(page, "7D"))
    finger.move((x, y))
    expect(page.locator(".card-lens")).to_have_attribute("data-magnified", "7D")
    finger.move((centre(destination(page, "2"))[0], y), after=rest)
    finger.up()
    expect_reports(page, move)


@pytest.mark.parametrize("size", [PHONE, {"width": 640, "height": 360}])
def test_arrows_cover_no_index_and_a_lone_card_can_be_marked(lay, size):
    view = position("7H 2C 3C", "2D 9H 4C KD", "KS", "5D 5C 9S 9C 9D", "8S", "QD", reserve="TC JC")
    page = lay(view, size)
    marks = [{"move": move, "tone": "good"} for move in ("7H>5", "JC>6", "8S>4")]
    page.evaluate("(marks) => table.mark(marks)", [*marks, {"card": "KS", "tone": "bad"}])
    expect(page.locator('.move-mark.bad[data-marked="KS"] rect')).to_have_count(1)
    expect(page.locator(".move-mark .line")).to_have_count(3)
    names = [name for pile in view["piles"] for name in pile] + view["reserve"]
    covered = """(box) => [...document.querySelectorAll(".move-mark .line")].some((line) =>
      Array.from({ length: line.getTotalLength() }, (_, i) => line.getPointAtLength(i)).some(
        ({ x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height))"""
    assert [name for name in names if page.evaluate(covered, table.rank_ink(page, name))] == []


def choose(page, **settings):
    page.evaluate("(chosen) => Object.assign(document.documentElement.dataset, chosen)", settings)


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


def test_a_card_of_a_folded_pile_is_tapped_or_dragged_from_either_column(lay):
    page = lay(CROWDED, {"width": 640, "height": 360})
    left, right = (card(page, name).bounding_box() for name in ("7C", "6C"))
    assert left["x"] + left["width"] <= right["x"]
    card(page, "5H").click()
    table.drag(page, "TH>4")
    table.drag(page, "7D>2")
    expect_reports(page, "5H>3", "TH>4", "7D>2")


def test_the_lens_stands_clear_of_either_hand(lay):
    page = lay(position(*[""] * 4, " ".join(CROWDED["piles"][0])), PHONE)
    x, y = centre(card(page, "7D"))
    finger, lens = Finger(page), page.locator(".card-lens")
    for hand in ("right", "left"):
        choose(page, hand=hand)
        finger.down((x, y))
        expect(lens).to_be_visible()
        assert (centre(lens)[0] < x) == (hand == "right")
        finger.up()
