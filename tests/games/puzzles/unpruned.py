"""A search that knows only the engine's rules, and the puzzles that are checked against it.

    .venv/bin/python -m tests.games.puzzles.unpruned

mines `samples.txt` anew. It checks each puzzle, and leaves out those that are too large for that.
"""

from collections import Counter
from heapq import heappop, heappush
from itertools import count
from pathlib import Path

from games.engine import RULE_SETS, Record, play
from games.solver.puzzle_mining import prospect
from games.solver.puzzle_rulings import rule

SAMPLES = Path(__file__).with_name("samples.txt")
_WANTED = {"classic": 80, "open": 80, "three-blind-mice": 40, "scorpion": 20}
_LIMIT = 250


class TooLarge(Exception):
    pass


def samples():
    for line in SAMPLES.read_text().splitlines():
        rules, seed, trap, *moves = line.split()
        yield Record.seeded(RULE_SETS[rules], seed, tuple(moves)), trap


def _key(position):
    piles, face_down, reserve, foundations = position
    return frozenset(zip(piles, face_down, strict=True)), reserve, frozenset(foundations)


def _following(rules, position):
    """One position for each legal move, but for those that differ only in the order of piles."""
    reached = (play.apply(rules, position, move)[0] for move in play.legal_moves(rules, position))
    return {_key(each): each for each in reached}


class Unpruned:
    """Tries every legal move from every position, the furthest on first, and remembers results."""

    def __init__(self, rules):
        self.rules, self.known = rules, {}

    def can_win(self, start):
        queue, seen, order = [(0, 0, start)], {_key(start)}, count(1)
        while queue:
            if len(seen) - len(queue) == _LIMIT:
                raise TooLarge
            position = heappop(queue)[-1]
            if position.is_cleared() or self.known.get(_key(position)):
                self.known[_key(start)] = True
                return True
            for key, each in _following(self.rules, position).items():
                if key not in seen and self.known.get(key) is not False:
                    seen.add(key)
                    heappush(queue, (self._distance(each), next(order), each))
        self.known |= dict.fromkeys(seen, False)
        return False

    def _distance(self, position):
        return -play.progress(self.rules, position), sum(map(len, position.piles))


def checked(record, trap):
    """Every move from every position of one solution. Counts the rulings, which must be true."""
    rules, state = record.rules, record.trail()[-1]
    truth, start, rulings = Unpruned(rules), state.position, Counter()
    assert not start.hidden_cards()
    assert not truth.can_win(state.play(trap).position)
    ahead, visited = [start], {_key(start)}
    while not rulings["solved"]:
        position = max(ahead, key=lambda each: play.progress(rules, each))
        ahead.remove(position)
        for key, reached in _following(rules, position).items():
            if key not in visited:
                visited.add(key)
                ruling = rule(rules, start, trap, reached)
                allowed = ("right", "solved") if truth.can_win(reached) else ("wrong",)
                assert ruling in allowed, (record, reached)
                rulings[ruling] += 1
                ahead += [reached] * (ruling == "right")
    return rulings


def main():
    lines = []
    for name, wanted in _WANTED.items():
        kept = left_out = 0
        for record, trap in prospect(RULE_SETS[name], map(str, count())):
            try:
                checked(record, trap)
            except TooLarge:
                left_out += 1
                continue
            lines.append(" ".join([name, record.seed, trap, *record.moves]))
            if (kept := kept + 1) == wanted:
                break
        print(f"{name}: {kept} kept, {left_out} too large")
    SAMPLES.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
