import random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    RULE_SETS,
    IllegalMove,
    MalformedMove,
    Record,
    State,
    deal_of,
    read_record,
    write_record,
)
from games.engine.cards import DECK
from games.engine.moves import ENTRIES
from tests.support.cases import CASES

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
CARD_MOVES = sorted(move for move in ENTRIES if ">" in move or move == "stock")


@st.composite
def records(draw):
    """Random play from a fresh deal, or from a worked case, where runs leave and come back."""
    if case := draw(st.none() | st.sampled_from(CASES)):
        rules, seed, moves = RULE_SETS[case["rules"]], case["seed"], case["moves"].split()[:-1]
    else:
        rules, moves = draw(st.sampled_from(list(RULE_SETS.values()))), []
        seed = draw(st.text(st.characters(codec="utf-8", min_codepoint=1)))
    state = State.start(rules, deal_of(seed)).play_all(moves)
    dice = random.Random(draw(st.integers()))
    for _ in range(draw(st.integers(0, 60))):
        if state.is_over:
            break
        moves.append(dice.choice([*state.legal_moves() * 8, "undo" if state.before else "restart"]))
        state = state.play(moves[-1])
    return Record.seeded(rules, seed, tuple(moves))


def cards_in(piles, reserve, foundations):
    return [card for cards in (*piles, reserve, *foundations) for card in cards]


@seeded
@given(records())
def test_52_cards_are_conserved(record):
    for state in record.trail():
        piles, _, reserve, foundations = state.position
        assert sorted(cards_in(piles, reserve, foundations)) == sorted(DECK)


@seeded
@given(records())
def test_undo_inverts_every_move(record):
    state = record.trail()[-1]
    for after in map(state.play, state.legal_moves()):
        if not after.is_over:
            undone = after.play("undo")
            assert (undone.position, undone.status) == (state.position, state.status)
            assert undone.before is state.before


@seeded
@given(records())
def test_a_listed_move_is_accepted_and_no_other(record):
    state = record.trail()[-1]

    def is_accepted(move):
        try:
            state.play(move)
        except (IllegalMove, MalformedMove):
            return False
        return True

    assert list(filter(is_accepted, CARD_MOVES)) == state.legal_moves()


@seeded
@given(records())
def test_a_view_never_holds_a_hidden_card(record):
    places = {
        "open": [],
        "scorpion": [0, 1, 2, 7, 8, 9, 14, 15, 16, 21, 22, 23, 49, 50, 51],
    }.get(record.rules.name, [0, 1, 2, 5, 6, 7, 10, 11, 12])
    unseen = {record.deal[place] for place in places}
    for state in record.trail():
        unseen -= set(state.turned)
        shown = set(cards_in(**state.position.view()))
        assert not shown & unseen
        assert shown - {"??"} == set(DECK) - set(state.position.hidden_cards())


@seeded
@given(records())
def test_a_record_survives_writing_and_reading(record):
    read = read_record(write_record(record).encode())
    assert (read.rules, read.deal, read.moves) == (record.rules, record.deal, record.moves)
    assert read.seed in (record.seed, None)
