"""Positions in the form that the search needs: cards are numbers, and sets of cards are bits."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from games.engine import Position, RuleSet
from games.engine.cards import DECK, RANKS
from games.engine.moves import parse, spell

RUN = len(RANKS)
SUITS = len(DECK) // RUN
RANK_BITS = (1 << SUITS) - 1
FIRST_TWO = DECK.index("2C")
FIRST_KING = DECK.index("KC")
KINGS = tuple(range(FIRST_KING, len(DECK)))
EDGE = len(DECK)
"""Stands before each pile, and after the last. As a target it means an empty pile."""
FOUNDATION = EDGE + 1
BIT = tuple(1 << card for card in range(len(DECK)))
KING_BITS = sum(BIT[king] for king in KINGS)

_NUMBERS = {card: number for number, card in enumerate(DECK)}
_EDGE = bytes([EDGE])
EMPTY_PILE = _EDGE * 2

Step: TypeAlias = tuple[int, int]
"""A card and its target: a card, `EDGE` or `FOUNDATION`."""
Identity: TypeAlias = tuple[bytes, bytes, frozenset[bytes], int]


class Layout(NamedTuple):
    piles: bytes
    """All ten in a row, each from the bottom up."""
    reserve: bytes
    foundations: tuple[bytes, ...]
    face_down: int
    astray: int
    """Cards that must leave their place before the game is won. It follows from the rest."""


class Fits(NamedTuple):
    """A rule set's relations between cards, indexed by the upper card."""

    takes: tuple[tuple[int, ...], ...]
    followers: tuple[int, ...]
    collects_itself: bool
    take_backs: bool


@cache
def fits_of(rules: RuleSet) -> Fits:
    return Fits(
        (*(tuple(_numbers(rules.takes[card])) for card in DECK), KINGS),
        (*(bits(_numbers(rules.followers[card])) for card in DECK), KING_BITS),
        rules.collects_itself,
        rules.take_backs,
    )


def bits(cards: Iterable[int]) -> int:
    return sum(map(BIT.__getitem__, cards))


def _numbers(cards: Iterable[str]) -> bytes:
    return bytes(_NUMBERS[card] for card in cards)


def layout_of(fits: Fits, position: Position) -> Layout:
    piles = _EDGE + _EDGE.join(map(_numbers, position.piles)) + _EDGE
    reserve = _numbers(position.reserve)
    foundations = tuple(map(_numbers, position.foundations))
    misplaced = bits(
        card
        for below, card in pairwise(piles)
        if card != EDGE and not fits.followers[below] & BIT[card]
    )
    # A broken run can't be completed where it lies, so the rest of it must come back too.
    broken = bits(card for run in foundations if len(run) < RUN for card in run)
    face_down = bits(_numbers(position.hidden_cards()))
    return Layout(piles, reserve, foundations, face_down, misplaced | bits(reserve) | broken)


def is_cleared(layout: Layout) -> bool:
    return not layout.reserve and not layout.piles.strip(_EDGE)


def identity(layout: Layout) -> Identity:
    """Equal for layouts that differ only in the order of piles or of foundations."""
    piles = _EDGE.join(sorted(layout.piles.split(_EDGE)))
    return piles, layout.reserve, frozenset(layout.foundations), layout.face_down


def tops(piles: bytes) -> list[int]:
    """Each pile's top card, and `EDGE` once if any is empty."""
    found = [pile[-1] for pile in piles.split(_EDGE) if pile]
    if EMPTY_PILE in piles:
        found.append(EDGE)
    return found


def steps(fits: Fits, layout: Layout) -> list[Step]:
    """Every legal move, but for those that only renumber piles."""
    piles, reserve, foundations, face_down, _ = layout
    loose = reserve[-1:]
    if fits.take_backs and foundations:
        loose += bytes(run[-1] for run in foundations)
    found = []
    for target in tops(piles):
        if target < FIRST_TWO:
            if (king := _finished_king(fits, piles, face_down, target)) is not None:
                found.append((king, FOUNDATION))
            continue
        for card in fits.takes[target]:
            at = piles.find(card)
            if at < 0:
                if card in loose:
                    found.append((card, target))
            elif not face_down & BIT[card] and target != (
                piles[at - 1] if target == EDGE else piles[piles.find(EDGE, at) - 1]
            ):
                found.append((card, target))
    return found


def _finished_king(fits: Fits, piles: bytes, face_down: int, ace: int) -> int | None:
    at = piles.find(ace)
    while piles[at - 1] != EDGE and fits.followers[piles[at - 1]] & BIT[piles[at]]:
        at -= 1
    king = piles[at]
    return king if king >= FIRST_KING and not face_down & BIT[king] else None


def after(fits: Fits, layout: Layout, step: Step) -> Layout:
    layout = _collect(layout, step[0]) if step[1] == FOUNDATION else _carry(layout, *step)
    if fits.collects_itself:
        while (king := _any_finished_king(fits, layout)) is not None:
            layout = _collect(layout, king)
    return layout


def _any_finished_king(fits: Fits, layout: Layout) -> int | None:
    piles = layout.piles
    for ace in range(FIRST_TWO):
        at = piles.find(ace)
        if at >= RUN and piles[at + 1] == EDGE and piles[at + 1 - RUN] in KINGS:
            king = _finished_king(fits, piles, layout.face_down, ace)
            if king is not None:
                return king
    return None


def _lift(layout: Layout, at: int) -> tuple[bytes, bytes, int]:
    """The group from this place up, the piles without it, and the cards still face down."""
    piles = layout.piles
    end = piles.find(EDGE, at)
    return piles[at:end], piles[:at] + piles[end:], layout.face_down & ~(1 << piles[at - 1])


def _collect(layout: Layout, king: int) -> Layout:
    run, piles, face_down = _lift(layout, layout.piles.find(king))
    foundations = (*layout.foundations, run)
    return Layout(piles, layout.reserve, foundations, face_down, layout.astray & ~BIT[king])


def _carry(layout: Layout, card: int, target: int) -> Layout:
    piles, reserve, foundations, face_down, astray = layout
    if (at := piles.find(card)) >= 0:
        group, piles, face_down = _lift(layout, at)
    else:
        group = bytes([card])
        if card in reserve:
            reserve = reserve[:-1]
        else:
            astray |= bits(next(run for run in foundations if run[-1] == card))
            foundations = tuple(run.removesuffix(group) for run in foundations if run != group)
    to = piles.find(EMPTY_PILE if target == EDGE else target) + 1
    piles = piles[:to] + group + piles[to:]
    return Layout(piles, reserve, foundations, face_down, astray & ~BIT[card])


def spelled(layout: Layout, step: Step) -> str:
    card, target = step
    if target == FOUNDATION:
        return spell(DECK[card], None)
    at = layout.piles.find(EMPTY_PILE if target == EDGE else target)
    return spell(DECK[card], layout.piles.count(EDGE, 0, at + 1) - 1)


def step_of(position: Position, move: str) -> Step:
    card, pile = parse(move)
    if pile is None:
        return _NUMBERS[card], FOUNDATION
    return _NUMBERS[card], _NUMBERS[position.piles[pile][-1]] if position.piles[pile] else EDGE


def spelled_line(fits: Fits, layout: Layout, line: Iterable[Step]) -> tuple[str, ...]:
    moves = []
    for step in line:
        moves.append(spelled(layout, step))
        layout = after(fits, layout, step)
    return tuple(moves)
