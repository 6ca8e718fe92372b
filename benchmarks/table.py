"""`make bench-table`: how fast the table answers. The method is in docs/developers/figures.md."""

import argparse
import json
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import chessground
from benchmarks.slow_line import slow_line
from games.engine import RULE_SETS, State, deal_of
from tests.browser import table
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.test_table_sizes import GROWTH, LONG_SEED
from tests.support.cases import SEED, WIN
from tests.support.processes import Site, find_program
from tests.support.remote import Remote

THROTTLE = 4
ROUNDS = 2
SETTLE_MS = 5000
ALLOWANCE = 1.1
LATENCY_MS = 300
GROUP = 20
LIFT_MS = 150
SCREENS: dict[str, Any] = {
    "phone": {"viewport": PHONE, "device_scale_factor": 2, "is_mobile": True},
    "desktop": {"viewport": DESKTOP},
}

Press = Callable[[float, float], None]

RECORD_FRAMES = """(carrier) => {
  window.frames_ = [];
  const record = (time) => {
    if (!carrier.hidden) frames_.push([time, carrier.style.transform]);
    requestAnimationFrame(record);
  };
  requestAnimationFrame(record);
}"""
READ_LOAD = """() => {
  const shifts = new PerformanceObserver(() => {});
  shifts.observe({ type: "layout-shift", buffered: true });
  const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  return {
    files: files.length,
    bytes: files.reduce((sum, file) => sum + file.encodedBodySize, 0),
    shift: shifts.takeRecords().reduce((sum, shift) => sum + shift.value, 0),
  };
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def views(seed: str, moves: Sequence[str]) -> list[Any]:
    """The position before the first move, and after each."""
    states = [State.start(RULE_SETS["classic"], deal_of(seed))]
    for move in moves:
        states.append(states[-1].play(move))
    return [state.position.view() for state in states]


def quiet_moves(count: int) -> list[str]:
    """Opening moves that turn no card, because they never move from a pile with hidden cards."""

    def search(state: State, moves: list[str]) -> list[str]:
        if len(moves) == count:
            return moves
        covering = {
            card for pile in state.position.view()["piles"] if "??" in pile for card in pile
        }
        for move in state.legal_moves():
            if move[:2] not in covering and (found := search(state.play(move), [*moves, move])):
                return found
        return []

    moves = search(State.start(RULE_SETS["classic"], deal_of(SEED)), [])
    assert moves, "This deal has no such line."
    return moves


def throttle(page: Page) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})


def p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20)[-1]


def spread(times: Sequence[float]) -> str:
    return f"p95 {p95(times):.0f} ms (median {median(times):.0f})"


def report(what: str, figure: str, target: str, met: bool) -> bool:
    print(f"{'ok  ' if met else 'MISS'} {what}: {figure} (target: {target})", flush=True)
    return met


@dataclass
class Bench:
    browser: Browser
    site: Site
    rounds: int

    @contextmanager
    def game(
        self,
        screen: str,
        seed: str,
        moves: Sequence[str] = (),
        url: str | None = None,
    ) -> Iterator[Page]:
        """A new visitor's game after some moves, with an empty cache and a throttled CPU."""
        player = Remote(self.site)
        game = player.start_practice(seed=seed)
        player.play(game, moves)
        url = url or self.site.url
        with self.browser.new_context(has_touch=True, **SCREENS[screen]) as context:
            context.add_cookies(
                [{"name": name, "value": text, "url": url} for name, text in player.cookies.items()]
            )
            page = context.new_page()
            page.goto(f"{url}/games/{game}")
            table.expect_position(page, views(seed, moves)[-1])
            page.wait_for_load_state("networkidle")
            throttle(page)
            yield page

    def _time_presses(
        self, page: Page, screen: str, event: str, play: Callable[[Press], None]
    ) -> list[float]:
        """The milliseconds from each `event` to the next frame."""
        device = page.touchscreen.tap if screen == "phone" else page.mouse.click

        def press_and_pause(x: float, y: float) -> None:
            # A fast player's pace. It also keeps this script's own queries out of the frame.
            page.wait_for_timeout(50)
            device(x, y)
            page.wait_for_timeout(200)

        # A first visit stores the site for use offline, and the server shares this machine.
        page.wait_for_timeout(SETTLE_MS)
        self.browser.start_tracing(page=page, categories=["devtools.timeline"])
        play(press_and_pause)
        trace = json.loads(self.browser.stop_tracing())["traceEvents"]
        timings = [each["args"].get("data", {}) for each in trace if each["name"] == "EventTiming"]
        return [each["duration"] for each in timings if each.get("type") == event]

    def _time_game(self, screen: str) -> list[float]:
        moves = WIN[:-3]
        with self.game(screen, SEED) as page:

            def play(press: Press) -> None:
                for move in moves:
                    table.press_through(page, move, press, finger=screen == "phone")

            times = self._time_presses(page, screen, "pointerup", play)
            table.expect_position(page, views(SEED, moves)[-1])
        return times

    def _time_chessground(self, screen: str) -> list[float]:
        with self.browser.new_context(has_touch=True, **SCREENS[screen]) as context:
            page = context.new_page()
            chessground.open_board(page, self.site.url)
            throttle(page)
            return self._time_presses(page, screen, "pointerdown", partial(chessground.play, page))

    def input_to_paint(self, screen: str) -> bool:
        ours: list[float] = []
        theirs: list[float] = []
        # Alternate, with one page open at a time: a throttled page uses a core even when idle.
        for _ in range(self.rounds):
            ours += self._time_game(screen)
            theirs += self._time_chessground(screen)
        middle, tail = median(ours) / median(theirs), p95(ours) / p95(theirs)
        figure = (
            f"{spread(ours)} of {len(ours)} presses; chessground, {spread(theirs)} of "
            f"{len(theirs)}; {tail:.2f} times its p95 and {middle:.2f} times its median"
        )
        met = max(middle, tail) <= ALLOWANCE
        return report(f"input to paint, {screen}", figure, f"{ALLOWANCE} times", met)

    def drag(self, screen: str) -> bool:
        pile = max(views(LONG_SEED, GROWTH)[-1]["piles"], key=len)
        with self.game(screen, LONG_SEED, GROWTH) as page:
            lead = table.card(page, pile[-GROUP])
            page.locator(".card-carrier").evaluate(RECORD_FRAMES)
            x, y = table.centre(lead)
            width = SCREENS[screen]["viewport"]["width"]
            across = width * (0.95 if x < width / 2 else 0.05) - x
            # Chromium makes this gesture itself, with a touch event in every frame.
            gesture = {"x": x, "y": y, "xDistance": across, "yDistance": -40}
            page.context.new_cdp_session(page).send(
                "Input.synthesizeScrollGesture",
                gesture | {"speed": int(abs(across) / 4), "gestureSourceType": "touch"},
            )
            frames = page.evaluate("frames_")
        seconds = (frames[-1][0] - frames[0][0]) / 1000
        rate = (len(frames) - 1) / seconds
        places = len({place for _, place in frames})
        figure = f"{rate:.1f} frames a second for {seconds:.1f} s, in {places} places"
        lifted = [time for time, _ in frames if time >= frames[0][0] + LIFT_MS]
        figure += f"; {1000 * (len(lifted) - 1) / (lifted[-1] - lifted[0]):.1f} once lifted"
        return report(f"dragging {GROUP} cards, {screen}", figure, "60", round(rate) >= 60)

    def _twenty_moves(self, latency_ms: int) -> tuple[float, float]:
        """Seconds until the last move shows, and from then until the server has confirmed it."""
        moves = quiet_moves(20)
        end = views(SEED, moves)[-1]
        with (
            slow_line(self.site.port, latency_ms) as url,
            self.game("phone", SEED, url=url) as page,
        ):
            began = time.perf_counter()
            for move in moves:
                table.tap(page, move)
            table.expect_position(page, end)
            page.evaluate(TWO_FRAMES)
            shown = time.perf_counter()
            page.wait_for_function("() => document.querySelector('[data-unsent=\"0\"]')")
            return shown - began, time.perf_counter() - shown

    def latency(self) -> bool:
        runs = [(self._twenty_moves(0), self._twenty_moves(LATENCY_MS)) for _ in range(3)]
        near, far = (median(run[line][0] for run in runs) for line in (0, 1))
        lag = median(slow[1] for _, slow in runs)
        figure = (
            f"{far / near:.2f} times ({far:.2f} s to {near:.2f} s; confirmed {lag:.2f} s later)"
        )
        return report(f"20 moves at {LATENCY_MS} ms", figure, "1.1", far / near <= 1.1)

    def first_load(self, screen: str) -> bool:
        with self.game(screen, SEED) as page:
            load = page.evaluate(READ_LOAD)
        figure = (
            f"{load['bytes'] / 1000:.1f} KB in {load['files']} files, shift {load['shift']:.2g}"
        )
        met = load["bytes"] <= 100_000 and not load["shift"]
        return report(f"first load, {screen}", figure, "100 KB, no shift", met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["load", "input", "drag", "latency"])
    parser.add_argument("--screen", choices=SCREENS)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="games on each board")
    options = parser.parse_args()
    only = options.only
    if only in (None, "input") and not chessground.PACKAGE.exists():
        parser.error("chessground is not installed. Run: npm ci")
    with Site() as site, sync_playwright() as playwright:
        program = find_program([os.environ.get("CHROMIUM", "chromium")], "chromium")
        bench = Bench(
            playwright.chromium.launch(executable_path=program), site.start(), options.rounds
        )
        # A new server's solver processes are still starting.
        time.sleep(5)
        load = os.getloadavg()[0]
        print(f"Chromium {bench.browser.version}, {os.cpu_count()} cores, load {load:.1f}")
        measures = {"load": bench.first_load, "input": bench.input_to_paint, "drag": bench.drag}
        met = [
            measure(screen)
            for name, measure in measures.items()
            if only in (None, name)
            for screen in SCREENS
            if options.screen in (None, screen)
        ]
        if only in (None, "latency"):
            met.append(bench.latency())
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
