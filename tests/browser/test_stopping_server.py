import json
import re

from playwright.sync_api import expect

RECORD_WAITS = """
const real = setTimeout;
globalThis.waits = [];
globalThis.setTimeout = (action, ms, ...rest) => {
  waits.push(ms);
  return real(action, ms, ...rest);
};
"""


def test_a_page_comes_back_after_the_wait_that_a_stopping_server_names(page):
    lines = []

    def answer(line):
        lines.append(line)
        if len(lines) > 1:
            line.send(json.dumps({"type": "leaderboard", "entries": [], "total": 0}))
        else:
            line.send(json.dumps({"type": "reconnect", "after_ms": 789}))
            line.close(code=4503)

    page.add_init_script(RECORD_WAITS)
    page.route_web_socket(re.compile("/ws/leaderboards/"), answer)
    page.goto("/")
    expect(page.locator("[data-connection]")).to_have_text("Live")
    assert 789 in page.evaluate("waits")
