"""The baseline: the same search and fixed point, on tuples of card strings."""

import random
from heapq import heappop, heappush
from itertools import count, pairwise

from games.engine import Position, RuleSet, play


def plain_solve(rules: RuleSet, start: Position, budget: int) -> list[str] | None:
    """A winning line, if short randomised tries find one within the budget."""
    chance = random.Random(0)
    for _ in range(budget // 300):
        seen: set[Position] = set()
        order = count()
        queue: list[tuple[float, int, Position, list[str]]] = [(0, next(order), start, [])]
        while queue and len(seen) < 300:
            _, _, position, line = heappop(queue)
            if position.is_cleared():
                return line
            if position in seen:
                continue
            seen.add(position)
            if _is_dead(rules, position):
                continue
            for move in play.legal_moves(rules, position):
                after, _ = play.apply(rules, position, move)
                left = (
                    len(_astray(rules, after)) + sum(after.face_down) - len(after.foundations) / 10
                )
                heappush(queue, (left + chance.random() * 0.9, next(order), after, [*line, move]))
        if not queue:
            break
    return None


def _astray(rules: RuleSet, position: Position) -> set[str]:
    cards = set(position.reserve)
    cards.update(card for run in position.foundations if len(run) < 13 for card in run)
    for pile in position.piles:
        cards.update(card for card in pile[:1] if card[0] != "K")
        cards.update(b for a, b in pairwise(pile) if b not in rules.followers[a])
    return cards


def _is_dead(rules: RuleSet, position: Position) -> bool:
    """Whether the position is proved lost. Kings count as always movable, to save work."""
    stacks = [position.reserve, *position.foundations]
    hidden = set(position.hidden_cards())
    uncovered = {pile[-1] for pile in position.piles if pile}
    movable: set[str] = set()

    def can_land(card: str, carried: tuple[str, ...]) -> bool:
        held = set()
        for other in carried:
            if other in movable:
                break
            held.add(other)
        return card[0] == "K" or any(card in rules.takes[top] for top in uncovered - held)

    while True:
        known = len(movable)
        for pile in position.piles:
            for at, card in enumerate(pile):
                is_free = card not in movable and (card not in hidden or card in uncovered)
                if is_free and can_land(card, pile[at + 1 :]):
                    movable.add(card)
                    uncovered.update(pile[at - 1 : at] if at else ())
        for stack in stacks:
            for card in reversed(stack):
                if card not in movable and not can_land(card, ()):
                    break
                movable.add(card)
                uncovered.add(card)
        if len(movable) == known:
            return not (_astray(rules, position) <= movable and hidden <= uncovered)
