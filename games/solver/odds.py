"""Each move's chance of a win, judged only by what the player has seen.

A move that merely shifts a card keeps every sample winnable, so following such moves would put off
each real choice for ever. Such a move is therefore scored together with the follow-up moves that
make progress, and those must be the same in every sample.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from games.engine import Record, State
from games.engine.cards import Card
from games.solver.layouts import (
    BIT,
    EDGE,
    FIRST_TWO,
    FOUNDATION,
    RUN,
    Fits,
    Layout,
    Step,
    after,
    identity,
    layout_of,
    step_of,
    steps,
    stock_of,
)
from games.solver.samples import Samples, unseen_along
from games.solver.search import Found
from games.solver.timeline import standing

_BUDGET = 100_000
_PLANS = 3


class Odds(NamedTuple):
    move: str
    wins: int
    samples: int

    @property
    def chance(self) -> float:
        return round(self.wins / self.samples, 3)


class _Plan(NamedTuple):
    """A move's score. Plans compare as tuples, and the greatest is the best."""

    wins: int
    is_new: bool
    """Whether the plan repeats no earlier position."""
    brevity: int

    @property
    def is_of_use(self) -> bool:
        return self.is_new or self.wins > 0


_DIRECT = True, -1


def odds(record: Record) -> list[Odds]:
    """Each move's odds in the position after the record's moves, best first."""
    return _choice(record.trail()).ranked()


def best_move(trail: Sequence[State]) -> Odds | None:
    """The first result of `odds`, computed with less work."""
    return _choice(trail).best()


def _choice(trail: Sequence[State]) -> "Choice":
    *_, unseen = unseen_along(trail)
    return Choice(Samples(trail[-1].rules, _BUDGET), trail[-1], unseen)


class Choice:
    """The moves of one position."""

    def __init__(self, samples: Samples, state: State, unseen: Collection[Card]) -> None:
        self._samples, self._fits = samples, samples.fits
        self._moves = {move: step_of(state.position, move) for move in state.legal_moves()}
        # These layouts hold the real cards, but are only compared with each other, so none leaks.
        hidden = state.position.hidden_cards()
        since = [each for each in standing(state) if each.position.hidden_cards() == hidden]
        past = [layout_of(self._fits, each.position) for each in since]
        self._real, self._past = past[-1], [identity(layout) for layout in past]
        self._least_disorder = min(map(_disorder, past))
        self._to_turn = _moves_to_turn(self._fits, self._real)
        self._steps = self._open_steps()
        layouts = samples.of(state.position, unseen)
        # Solve after the likeliest move first: it is needed anyway, and a win proves the sample.
        tried = samples.solved(layouts, len(layouts), self._steps[:1])
        verdicts = [
            (found if found.line else next(samples.solved([layout], len(layouts)))).verdict
            for layout, found in zip(layouts, tried, strict=True)
        ]
        # Undecided samples are left out, unless no sample is proved winnable.
        hope = "winnable" if "winnable" in verdicts else "unknown"
        self.hopeful = list(compress(layouts, (verdict == hope for verdict in verdicts)))
        self.size = len(self.hopeful) + verdicts.count("unwinnable")

    def ranked(self) -> list[Odds]:
        """The moves, best first, without any move back that was already tried or can't win."""
        plans = {step: self._plan(step, 0) for step in self._steps}
        plans = {step: plan for step, plan in plans.items() if plan.is_of_use}
        ranked = [
            Odds(move, plans[step].wins, self.size)
            for step in sorted(plans, key=plans.__getitem__, reverse=True)
            for move in self._spellings(step)
        ]
        if ranked and ranked[0].wins:
            # Sliding a whole pile to an empty one changes nothing.
            real = steps(self._fits, self._real)
            ranked += [ranked[0]._replace(move=m) for m, s in self._moves.items() if s not in real]
        return sorted(ranked, key=lambda each: -each.wins)

    def best(self) -> Odds | None:
        best: tuple[Step, _Plan] | None = None
        for step in self._steps:
            plan = self._plan(step, best[1].wins + (best[1][1:] == _DIRECT) if best else 0)
            if plan.is_of_use and (best is None or plan > best[1]):
                best = step, plan
        return Odds(self._spellings(best[0])[0], best[1].wins, self.size) if best else None

    def chance_of(self, move: str) -> float:
        """The move's chance of a win, as `ranked` would give it."""
        return Odds(move, self._plan(self._moves[move], 0).wins, self.size).chance

    def after(self, move: str) -> list[Found]:
        """The hopeful samples, solved after this move alone."""
        return list(self._solved([self._moves[move]]))

    def _spellings(self, step: Step) -> list[str]:
        return [move for move, each in self._moves.items() if each == step]

    def _solved(self, line: Sequence[Step]) -> Iterator[Found]:
        return self._samples.solved(self.hopeful, self.size, line)

    def _open_steps(self) -> list[Step]:
        now = self._past[-1]
        made = {following for each, following in pairwise(self._past) if each == now}
        legal = set(self._moves.values()).intersection(steps(self._fits, self._real))
        fresh = (s for s in legal if identity(after(self._fits, self._real, s)) not in made)
        return sorted(fresh, key=self._appeal)

    def _appeal(self, step: Step) -> tuple[bool, bool, int, bool, Step]:
        """A tie-break key: prefers moves that turn a card soonest, then that free a target."""
        piles, face_down = self._real.piles, self._real.face_down
        under = piles[at - 1] if (at := piles.find(step[0])) >= 0 else step[0]
        is_barren = not face_down >> under & 1 and not FIRST_TWO <= under < EDGE
        is_idle = _disorder(after(self._fits, self._real, step)) >= self._least_disorder
        return is_idle, step[1] == FOUNDATION, self._to_turn.get(step[0], EDGE), is_barren, step

    def _plan(self, step: Step, wanted: int) -> _Plan:
        """Scores a move. Stops early and scores zero if it can't reach `wanted` wins."""
        following = after(self._fits, self._real, step)
        lines = self._lines([step], wanted)
        if _disorder(following) < self._least_disorder:
            return _Plan(len(lines), *_DIRECT)
        plans = [_Plan(0, identity(following) not in self._past, -EDGE)]
        ways = sorted({self._to_headway((step, *line)) for line in lines}, reverse=True)
        for is_new, brevity, line in ways[:_PLANS]:
            if max(plans).wins < len(lines):
                plans.append(_Plan(len(self._lines(line, wanted)), is_new, brevity))
        return max(plans)

    def _lines(self, line: Sequence[Step], wanted: int) -> list[tuple[Step, ...]]:
        """Each sample's winning line after these moves. Empty if fewer than `wanted` win."""
        lines: list[tuple[Step, ...]] = []
        solved, left = self._solved(line), len(self.hopeful)
        while left and len(lines) + left >= wanted:
            left -= 1
            if (found := next(solved)).verdict == "winnable":
                lines.append(found.line)
        return lines if len(lines) >= wanted else []

    def _to_headway(self, line: tuple[Step, ...]) -> tuple[bool, int, tuple[Step, ...]]:
        """Cuts a line at its first progress. Returns `is_new`, `brevity` and the cut line."""
        layout, is_new, length = self._real, True, 0
        while length < len(line) and _disorder(layout) >= self._least_disorder:
            layout = after(self._fits, layout, line[length])
            is_new &= identity(layout) not in self._past
            length += 1
        return is_new, -length, line[:length]


def _moves_to_turn(fits: Fits, layout: Layout) -> dict[int, int]:
    """For each card, an estimate of the further moves after its own until a card is turned."""
    piles, face_down = layout.piles, layout.face_down
    reserve = b"" if stock_of(layout) else layout.reserve
    shown = [
        (below, card)
        for below, card in pairwise(piles)
        if card != EDGE and not face_down & BIT[card]
    ]
    distances = {card: 0 for below, card in shown if face_down >> below & 1}
    # A card of the reserve becomes a target by its own move.
    frees = [
        *((b, c) for b, c in shown if not face_down >> b & 1),
        *zip(reserve, reserve, strict=True),
    ]
    cards = list(distances)
    for card in cards:
        at = reserve.find(card)
        helpers = [*reserve[at + 1 : at + 2]] if at >= 0 else []
        for helper in helpers + [mover for target, mover in frees if card in fits.takes[target]]:
            if helper not in distances:
                distances[helper] = distances[card] + 1
                cards.append(helper)
    return distances


def _disorder(layout: Layout) -> tuple[int, int]:
    collected = sum(len(run) == RUN for run in layout.foundations)
    return layout.face_down.bit_count(), layout.astray.bit_count() - collected
