"""The table by itself, under a real mouse and finger."""

import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.lone_table import OPENING, RUN, choose, expect_marked, position
from tests.browser.table import Finger, card, centre, destination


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
