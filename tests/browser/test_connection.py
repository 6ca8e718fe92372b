"""Nothing that a player did is lost with the line, the page or the server."""

from playwright.sync_api import expect

from tests.browser.games import (
    Line,
    expect_notice,
    expect_unsent,
    open_practice,
    press,
    record_notices,
    second_window,
    stored_moves,
    view_after,
)
from tests.browser.table import drag, expect_position
from tests.browser.test_offline import post
from tests.support.cases import WIN

# None of these turns a card, so the table can show them without the server.
MOVES = WIN[:3]
NO_STORAGE = """
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("Blocked"); } });
"""


def play_unanswered(page, moves=MOVES):
    for move in moves:
        drag(page, move)
    expect_position(page, view_after(moves))
    expect_unsent(page, len(moves))


def test_moves_made_while_the_server_is_down_arrive_when_it_is_back(visit, new_site):
    site = new_site()
    page = visit(site)
    game = open_practice(page)
    site.kill()
    expect(page.locator("[data-connection]")).to_have_text("Offline")
    play_unanswered(page)
    expect(page.locator("[data-notice]")).to_contain_text("3 moves to send")
    site.start()
    expect(page.locator("[data-connection]")).to_have_text("Live", timeout=60_000)
    assert stored_moves(page, game) == MOVES


def test_unsent_moves_survive_a_reload_and_a_closed_tab(page):
    line = Line(page)
    line.loses_moves = True
    game = open_practice(page)
    play_unanswered(page)
    page.reload()
    expect_position(page, view_after(MOVES))
    expect_unsent(page, len(MOVES))
    page.close()

    later = page.context.new_page()
    later.goto(f"/games/{game}")
    expect_position(later, view_after(MOVES))
    assert stored_moves(later, game) == MOVES
    assert "unsent:" not in later.evaluate("Object.keys(localStorage).join()")


def test_moves_whose_answers_were_lost_are_stored_once(page):
    line = Line(page)
    line.loses_answers = True
    game = open_practice(page)
    drag(page, MOVES[0])
    expect_position(page, view_after(MOVES[:1]))
    line.loses_answers = False
    line.cut()
    assert stored_moves(page, game) == MOVES[:1]


def test_a_dropped_line_loses_nothing_even_without_storage(page):
    page.add_init_script(NO_STORAGE)
    line = Line(page)
    line.loses_moves = True
    game = open_practice(page)
    play_unanswered(page)
    line.loses_moves = False
    line.cut()
    assert stored_moves(page, game) == MOVES


def test_a_move_that_was_put_off_is_sent_again(page):
    record_notices(page)
    line = Line(page)
    line.errors = ["slow_down", "unavailable"]
    game = open_practice(page)
    drag(page, MOVES[0])
    expect_notice(page, "Your moves are kept")
    assert stored_moves(page, game) == MOVES[:1]
    assert not line.errors


def test_a_move_that_the_server_refuses_is_taken_back(page):
    record_notices(page)
    line = Line(page)
    game = open_practice(page, MOVES[:1])
    for code in ["illegal_move", "bad_message", "game_over", "not_yours"]:
        line.errors = [code]
        press(page, "Undo")
        expect_notice(page, f"Refused: {code}")
        expect_position(page, view_after(MOVES[:1]))
    press(page, "Undo")
    assert stored_moves(page, game) == [MOVES[0], "undo"]


def test_an_unsent_move_gives_way_to_another_tabs(page):
    record_notices(page)
    line = Line(page)
    game = open_practice(page, MOVES[:1])
    other = page.context.new_page()
    other.goto(f"/games/{game}")
    expect_position(other, view_after(MOVES[:1]))

    line.loses_moves = True
    drag(page, MOVES[1])
    expect_unsent(page, 1)
    press(other, "Undo")
    expect_notice(page, "another window")
    expect_position(page, view_after([]))
    assert stored_moves(page, game) == [MOVES[0], "undo"]


def test_a_tab_that_is_out_of_step_catches_up_and_says_so(page):
    record_notices(page)
    Line(page).loses_answers = True
    game = open_practice(page, MOVES[:1])
    other = page.context.new_page()
    other.goto(f"/games/{game}")
    press(other, "Undo")
    assert stored_moves(other, game) == [MOVES[0], "undo"]

    drag(page, MOVES[1])
    expect_notice(page, "another window")
    expect_position(page, view_after([]))
    assert stored_moves(page, game) == [MOVES[0], "undo"]


def test_a_ranked_win_made_offline_keeps_its_clock_running_and_is_sent_later(visit, new_site):
    site = new_site()
    page = visit(site)
    line = Line(page)
    game = post(page, "daily/game")["id"]
    second_window(page, site).play(game, WIN[:-3])
    page.goto(f"/games/{game}")
    expect_position(page, view_after(WIN[:-3]))
    line.loses_moves = True
    drag(page, WIN[-3])
    expect_unsent(page, 3)
    clock = page.locator("[data-clock]")
    expect(clock).not_to_have_text(clock.inner_text())
    page.close()

    later = page.context.new_page()
    later.goto("/rules")
    expect(later.get_by_text("Your win has reached the server.")).to_be_visible()
    assert later.request.get(f"/api/v1/games/{game}/replay").json()["status"] == "won"
    assert later.evaluate("Object.keys(localStorage).sort()") == [
        "setting:captions",
        "setting:warmup",
    ]


def test_a_card_that_stays_face_down_is_explained(page):
    open_practice(page, ["3S>8", "8H>10", "7C>7"], "case-0")
    page.context.set_offline(True)
    expect(page.locator("[data-connection]")).to_have_text("Offline")
    drag(page, "AS>1")
    expect(page.locator("[data-notice]")).to_contain_text(
        "Only the server knows the face-down card"
    )
