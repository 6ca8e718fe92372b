"""Proves losses with a relaxed game, in which a move never uses up its target.

The relaxed game allows more than real play, so if a card that must move can't, the game is lost.
docs/developers/solver.md has the argument, including runs that are collected and taken back.
"""

from typing import NamedTuple

from games.solver.layouts import BIT, EDGE, FIRST_TWO, KING_BITS, KINGS, Fits, Layout, bits, tops

_AT_EDGES = bytes(value == EDGE for value in range(256))


class DeadEnd(NamedTuple):
    movable: int
    """Cards that might yet leave what they lie on."""
    uncovered: int
    """Cards that might yet be the top of a pile. The bit of `EDGE` stands for an empty pile."""


def dead_end(fits: Fits, layout: Layout, barred: int = 0) -> DeadEnd | None:
    """A proof that the position is lost unless a `barred` card moves, or None if none is found."""
    piles, reserve, foundations, face_down, astray = layout
    takes, find = fits.takes, piles.find
    stacks = (reserve, *foundations) if fits.take_backs else (reserve,)
    locked = face_down | bits(b"".join([stack[:-1] for stack in stacks]))
    if not fits.take_backs:
        locked |= bits(b"".join(foundations))
    # Marks the places at which a pile ends or may come apart.
    gaps = bytearray(piles.translate(_AT_EDGES))
    movable = uncovered = 0
    fresh = tops(piles)
    if fits.has_stock:
        # Treat stock cards as separate face-up piles, where a King needn't move.
        fresh += reserve
        movable = bits(reserve) & KING_BITS
    waiting: list[tuple[int, int]] = []

    def lift(card: int, at: int) -> None:
        nonlocal movable, locked
        movable |= BIT[card]
        if at >= 0:
            gaps[at] = 1
            fresh.append(piles[at - 1])
            return
        fresh.append(card)
        stack = next(stack for stack in stacks if card in stack)
        if depth := stack.find(card):
            locked &= ~BIT[stack[depth - 1]]

    while True:
        while fresh:
            target = fresh.pop()
            bit = 1 << target
            if uncovered & bit:
                continue
            uncovered |= bit
            locked &= ~bit
            height = -1 if target == EDGE else find(target)
            for card in takes[target]:
                if (movable | barred) & BIT[card]:
                    continue
                at = find(card)
                # A card can't land on one that it carries.
                if locked & BIT[card] or (0 <= at < height and gaps.find(1, at + 1) > height):
                    waiting.append((card, height))
                else:
                    lift(card, at)
        if not astray & ~movable and not face_down & ~uncovered:
            return None
        waiting = [wait for wait in waiting if not movable & BIT[wait[0]]]
        for card, height in waiting:
            if not (locked | movable) & BIT[card]:
                at = find(card)
                if not (0 <= at < height and gaps.find(1, at + 1) > height):
                    lift(card, at)
        if not fresh:
            for king in KINGS:
                is_free = king in piles and not (locked | movable) & BIT[king]
                if is_free and _might_finish(fits, piles, king, movable, uncovered, locked):
                    lift(king, find(king))
        if not fresh:
            return DeadEnd(movable, uncovered)


def _might_finish(
    fits: Fits, piles: bytes, king: int, movable: int, uncovered: int, locked: int
) -> bool:
    """Whether a run might form on this King, from cards that lie there or might go there."""
    ends = {king}
    while ends and min(ends) >= FIRST_TWO:
        uppers, ends = ends, set()
        for upper in uppers:
            if uncovered & BIT[upper]:
                ends.update(card for card in fits.takes[upper] if movable & BIT[card])
            if (at := piles.find(upper)) >= 0:
                card = piles[at + 1]
                if fits.followers[upper] >> card & 1 and not locked >> card & 1:
                    ends.add(card)
    return any(uncovered & BIT[ace] for ace in ends)
