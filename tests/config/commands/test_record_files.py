"""`farmers-wife solve`, `review` and `odds`, run as a user runs them."""

import json
import os
import subprocess
import termios

import pytest

from games.engine import MAX_RECORD_BYTES, read_record
from tests.support.cases import LOSS, LOSS_SEED, SEED, WIN
from tests.support.processes import MANAGE, PATIENCE, clean_environment
from tests.support.puzzles import LINE, TRAP
from tests.support.typed_deals import IN_ROWS

RECORDS = {
    "begun": f"Seed: {SEED}\nMoves: {' '.join(WIN[:4])}",
    "won": f"Seed: {SEED}\nMoves: {' '.join(WIN)}",
    "lost": f"Seed: {LOSS_SEED}\nMoves: {' '.join(LOSS)} resign",
    "wrong": "Seed: 1\nMoves: 7X>3",
}


@pytest.fixture
def run(tmp_path):
    for name, text in RECORDS.items():
        (tmp_path / name).write_text(text)
    # A setting that would stop any command which read the settings.
    environment = clean_environment(DATA_DIR=tmp_path / "data", TIME_ZONE="Nowhere")

    def run(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [*MANAGE, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, text=True, timeout=PATIENCE, **pipes | options
        )

    yield run
    assert not (tmp_path / "data").exists()


def answers(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_solve_gives_a_line_that_wins(run):
    begun, won, lost = answers(run("solve", "--json", "-", "won", "lost", input=RECORDS["begun"]))
    assert begun["verdict"] == "winnable"
    assert read_record(RECORDS["begun"]).trail()[-1].play_all(begun["moves"]).status == "won"
    assert won == {"verdict": "winnable", "moves": []}
    assert lost == {"verdict": "unwinnable", "moves": []}


def test_review_names_the_move_after_which_solve_finds_no_win(run, tmp_path):
    won, lost = answers(run("review", "won", "--json", "lost"))
    assert won == {"losing_move": None, "decided": True}
    assert lost["decided"]
    number = lost["losing_move"]
    for name, moves in [("before", LOSS[: number - 1]), ("after", LOSS[:number])]:
        (tmp_path / name).write_text(f"Seed: {LOSS_SEED}\nMoves: {' '.join(moves)}")
    before, after = run("solve", "before", "after").stdout.splitlines()
    assert before.startswith("before: Winnable in ")
    assert after.startswith("after: Unwinnable")
    won, lost = run("review", "won", "lost").stdout.splitlines()
    assert won == "won: No losing move: the game was won."
    assert lost.startswith(f"lost: Move {number} ({LOSS[number - 1]}) lost the game.")


def test_bad_records_are_named_and_the_rest_still_run(run):
    done = run("solve", "wrong", "no\nfile", ".", "won")
    assert (done.returncode, done.stdout) == (1, "won: Already won.\n")
    wrong, missing, folder = done.stderr.splitlines()
    assert wrong.startswith("wrong: Line 2, move 1: ")
    assert missing.startswith("'no\\nfile': This can't be read: No such file")
    assert folder.startswith(".: This can't be read")


def test_an_oversized_record_is_refused_before_its_end(run, tmp_path):
    (tmp_path / "huge").write_bytes(b"#" * MAX_RECORD_BYTES * 16)
    with (tmp_path / "huge").open("rb") as huge:
        done = run("review", "-", stdin=huge)
        assert huge.read()
    assert done.returncode == 1
    assert done.stderr.startswith("standard input: A record is at most 64 KB")


def test_a_closed_pipe_ends_it_quietly(run):
    reader, writer = os.pipe()
    os.close(reader)
    done = run("solve", "won", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_only_a_terminal_gets_a_progress_bar(run):
    batch = ["solve", "--json", *["won"] * 10]
    assert len(answers(run(*batch))) == 10
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 30))
    # What nobody reads must fit in the terminal's buffer, hence the narrow window.
    done = run(*batch, stderr=terminal)
    os.write(terminal, b"end")
    shown = b""
    while not shown.endswith(b"end"):
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"0/10" in shown
    assert len([json.loads(line) for line in done.stdout.splitlines()]) == 10


def test_lines_that_fit_rows_and_piles_are_not_solved(run):
    done = run("solve", "--json", "-", input=IN_ROWS)
    assert (done.returncode, done.stdout) == (1, "")
    assert "“Piles:” or “Rows:”" in done.stderr


def test_odds_say_that_a_lost_position_is_lost(run):
    record = f"Seed: {SEED}\nMoves: {' '.join([*LINE, TRAP])}"
    assert "The position is lost" in run("odds", "-", input=record).stdout


def test_odds_give_a_line_for_each_record_with_the_best_move_first(run):
    begun, won = answers(run("odds", "--json", "begun", "won"))
    legal = read_record(RECORDS["begun"]).trail()[-1].legal_moves()
    chances = [each["chance"] for each in begun["moves"]]
    assert sorted(each["move"] for each in begun["moves"]) == legal
    assert (chances, chances[0], won) == (sorted(chances, reverse=True), 1, {"moves": []})
    assert run("odds", "begun").stdout.startswith(f"begun: {begun['moves'][0]['move']} 100%, ")
