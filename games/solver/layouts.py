"""Positions in the form that the search needs: cards are numbers, and sets of cards are bits."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from games.engine import Position, RuleSet
from games.engine.cards import DECK, RANKS
from games.engine.moves import STOCK, parse, spell

RUN = len(RANKS)
SUITS = len(DECK) // RUN
RANK_BITS = (1 << SUITS) - 1
FIRST_TWO = DECK.index("2C")
FIRST_KING = DECK.index("KC")
KINGS = tuple(range(FIRST_KING, len(DECK)))
EDGE = len(DECK)
"""Stands before each pile, and after the last. As a target it means an empty pile."""
FOUNDATION = EDGE + 1
RESERVE = FOUNDATION + 1
FIRST_PILE = RESERVE + 1
"""Targets from this value up are the empty piles that an undealt stock will land on."""
BIT = tuple(1 << card for card in range(len(DECK)))
KING_BITS = sum(BIT[king] for king in KINGS)

_NUMBERS = {card: number for number, card in enumerate(DECK)}
_EDGE = bytes([EDGE])
EMPTY_PILE = _EDGE * 2

Step: TypeAlias = tuple[int, int]
"""A card and its target: a card, `EDGE`, `FOUNDATION` or a pile. Or else `DEAL`."""
DEAL: Step = RESERVE, RESERVE
Identity: TypeAlias = tuple[bytes, bytes, frozenset[bytes], int]


class Layout(NamedTuple):
    piles: bytes
    """All piles concatenated, each from the bottom up, and separated by `EDGE`."""
    reserve: bytes
    """The reserve, or the stock if its cards are face down."""
    foundations: tuple[bytes, ...]
    face_down: int
    astray: int
    """Cards that must leave their place before the game is won. Derived from the other fields."""


class Fits(NamedTuple):
    """A rule set's relations between cards, indexed by the upper card."""

    takes: tuple[tuple[int, ...], ...]
    followers: tuple[int, ...]
    collects_itself: bool
    take_backs: bool
    has_stock: bool


@cache
def fits_of(rules: RuleSet) -> Fits:
    return Fits(
        (*(tuple(_numbers(rules.takes[card])) for card in DECK), KINGS),
        (*(bits(_numbers(rules.followers[card])) for card in DECK), KING_BITS),
        rules.collects_itself,
        rules.take_backs,
        rules.has_stock,
    )


def bits(cards: Iterable[int]) -> int:
    return sum(map(BIT.__getitem__, cards))


def _numbers(cards: Iterable[str]) -> bytes:
    return bytes(map(_NUMBERS.__getitem__, cards))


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
    if fits.has_stock:
        face_down |= bits(reserve)
    return Layout(piles, reserve, foundations, face_down, misplaced | bits(reserve) | broken)


def is_cleared(layout: Layout) -> bool:
    return not layout.reserve and not layout.piles.strip(_EDGE)


def stock_of(layout: Layout) -> bytes:
    reserve = layout.reserve
    return reserve if reserve and layout.face_down >> reserve[0] & 1 else b""


def identity(layout: Layout) -> Identity:
    """A key shared by layouts that differ only in the order of foundations or piles.

    Piles that an undealt stock will land on keep their order.
    """
    piles = layout.piles.split(_EDGE)
    if stock := stock_of(layout):
        piles[len(stock) + 1 :] = sorted(piles[len(stock) + 1 :])
    else:
        piles.sort()
    return _EDGE.join(piles), layout.reserve, frozenset(layout.foundations), layout.face_down


def tops(piles: bytes) -> list[int]:
    """Each pile's top card, and `EDGE` once if any is empty."""
    found = [pile[-1] for pile in piles.split(_EDGE) if pile]
    if EMPTY_PILE in piles:
        found.append(EDGE)
    return found


def steps(fits: Fits, layout: Layout) -> list[Step]:
    """Every legal move, except those that only renumber piles."""
    piles, reserve, foundations, face_down, _ = layout
    stock = stock_of(layout)
    loose = b"" if stock else reserve[-1:]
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
    return _before_the_deal(layout, found) if stock else found


def _before_the_deal(layout: Layout, found: list[Step]) -> list[Step]:
    """Adds the deal, and a King's move to each empty pile: the stock makes the choice matter."""
    piles, size = layout.piles.split(_EDGE)[1:-1], len(layout.reserve)
    places = [FIRST_PILE + at for at, pile in enumerate(piles[:size]) if not pile]
    found = [step for step in found if step[1] != EDGE]
    for king in KINGS:
        if king in layout.piles and not layout.face_down & BIT[king]:
            found += [(king, place) for place in places]
            if not all(piles[size:]) and not any(
                pile[:1] == bytes([king]) for pile in piles[size:]
            ):
                found.append((king, EDGE))
    return [*found, DEAL]


def _finished_king(fits: Fits, piles: bytes, face_down: int, ace: int) -> int | None:
    at = piles.find(ace)
    while piles[at - 1] != EDGE and fits.followers[piles[at - 1]] & BIT[piles[at]]:
        at -= 1
    king = piles[at]
    return king if king >= FIRST_KING and not face_down & BIT[king] else None


def after(fits: Fits, layout: Layout, step: Step) -> Layout:
    card, target = step
    if target == FOUNDATION:
        layout = _collect(layout, card)
    else:
        layout = _deal(fits, layout) if card == RESERVE else _carry(layout, card, target)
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


def _deal(fits: Fits, layout: Layout) -> Layout:
    row, stock, foundations, face_down, astray = layout
    piles = row.split(_EDGE)
    for at, card in enumerate(stock, start=1):
        astray &= ~(fits.followers[(piles[at] or _EDGE)[-1]] & BIT[card])
        piles[at] += bytes([card])
    return Layout(_EDGE.join(piles), b"", foundations, face_down & ~bits(stock), astray)


def _empty_place(layout: Layout, target: int) -> int:
    """The index of the edge before the empty pile that a target means."""
    piles, at = layout.piles, 0
    for _ in range(len(stock_of(layout)) if target == EDGE else target - FIRST_PILE):
        at = piles.find(EDGE, at + 1)
    return piles.find(EMPTY_PILE, at)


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
    if target < EDGE:
        to = piles.find(target) + 1
    else:
        to = _empty_place(layout, target) + 1
        to -= len(group) * (0 <= at < to)
    piles = piles[:to] + group + piles[to:]
    return Layout(piles, reserve, foundations, face_down, astray & ~BIT[card])


def spelled(layout: Layout, step: Step) -> str:
    card, target = step
    if step == DEAL:
        return STOCK
    if target == FOUNDATION:
        return spell(DECK[card], None)
    at = layout.piles.find(target) if target < EDGE else _empty_place(layout, target)
    return spell(DECK[card], layout.piles.count(EDGE, 0, at + 1) - 1)


def step_of(position: Position, move: str) -> Step:
    if move == STOCK:
        return DEAL
    card, pile = parse(move)
    if pile is None:
        return _NUMBERS[card], FOUNDATION
    if position.piles[pile]:
        return _NUMBERS[card], _NUMBERS[position.piles[pile][-1]]
    return _NUMBERS[card], FIRST_PILE + pile if pile < len(position.stock) else EDGE


def spelled_line(fits: Fits, layout: Layout, line: Iterable[Step]) -> tuple[str, ...]:
    moves = []
    for step in line:
        moves.append(spelled(layout, step))
        layout = after(fits, layout, step)
    return tuple(moves)
