"""Every page against WCAG 2.2 AA, as far as axe-core can judge it, in both themes."""

import os
import warnings

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.games import open_more, open_practice, press
from tests.support.cases import WIN
from tests.support.processes import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_NO_AXE = "Accessibility is unchecked, as axe-core is missing. With Node 20 or later: npm ci"

pytestmark = pytest.mark.skipif(not AXE.exists(), reason=_NO_AXE)

# Text that is fading in has no settled contrast, so whatever ends by itself is ended first.
_RUN = """async (tags) => {
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  }
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""


def expect_accessible(page):
    """Check the page as it is now, so first wait for the state that is to be checked."""
    if not AXE.exists():
        assert os.environ.get("CI") != "true", _NO_AXE
        # A skip would end the journey that this check is only one step of.
        warnings.warn(_NO_AXE, stacklevel=1)
        return
    # An element counts as visible before the page's stylesheets have arrived.
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        found += [f"{theme}: {violation}" for violation in page.evaluate(_RUN, TAGS)]
    assert not found, "\n".join([page.url, *found])


@pytest.mark.parametrize(
    ("address", "size"),
    [
        ("/", PHONE),
        ("/play", PHONE),
        ("/play/deal", PHONE),
        ("/learn", DESKTOP),
        ("/rules", DESKTOP),
        ("/leaderboards/", DESKTOP),
        ("/nowhere", DESKTOP),
    ],
    ids=lambda value: value if isinstance(value, str) else value["width"],
)
def test_a_page_is_accessible_and_has_the_settings(visit, site, address, size):
    page = visit(site, size)
    page.goto(address)
    expect(page.get_by_role("button", name="Settings")).to_be_enabled()
    expect_accessible(page)


def test_the_settings_and_a_refused_form_are_accessible(page):
    page.goto("/play")
    open_more(page)
    press(page, "Open the record")
    expect(page.get_by_role("alert")).to_be_visible()
    expect_accessible(page)
    press(page, "Settings")
    expect_accessible(page)


def test_a_game_its_result_and_its_review_are_accessible(visit, site):
    page = visit(site, PHONE)
    game = open_practice(page, [*WIN[:50], "KH>F"])
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_enabled()
    expect_accessible(page)
    press(page, "Resign")
    press(page, "Yes, resign")
    expect(page.locator("[data-result]")).to_contain_text("You resigned")
    expect_accessible(page)
    page.goto(f"/games/{game}/replay#finding")
    expect(page.locator("[data-review=ready]")).to_be_visible()
    expect_accessible(page)
