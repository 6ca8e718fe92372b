"""The lesson, the settings, and what every page says when the line is down."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import press
from tests.browser.table import drag, tap

LESSON = ["7D>3", "6C>3", "KS>1", "AH>3", "3D>1", "2C>1", "KS>F"]
RECORD_EFFECTS = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
new MutationObserver(() => {
  window.celebrated ||= Boolean(document.querySelector(".celebration"));
}).observe(document, { childList: true, subtree: true });
"""


def test_a_newcomer_takes_the_lesson_on_a_phone_and_is_not_offered_it_again(visit, site):
    page = visit(site, PHONE)
    page.add_init_script(RECORD_EFFECTS)
    page.goto("/")
    offer = page.get_by_role("link", name="Learn in a minute")
    expect(offer).to_be_in_viewport(ratio=0.99)
    offer.tap()
    drag(page, "AH>5")
    expect(page.locator("[data-aside]")).to_contain_text("Ace of hearts")
    for move in LESSON:
        tap(page, move)
    expect(page.get_by_role("heading", name="a win")).to_be_visible()
    assert page.evaluate("[celebrated, notes]") == [True, 0]
    page.get_by_role("link", name="Today\u2019s deal", exact=True).tap()
    expect(page.get_by_role("button", name="Play the daily")).to_be_visible()
    expect(offer).to_be_hidden()


def test_the_lesson_is_played_by_keyboard_with_sound_and_without_motion(visit, site):
    page = visit(site, reduced_motion="reduce")
    page.add_init_script(RECORD_EFFECTS)
    page.add_init_script("localStorage.setItem('setting:sound', 'on')")
    page.goto("/learn")
    expect(page.get_by_role("application")).to_be_focused()
    for move in LESSON:
        page.keyboard.type(move[:2].lower())
        page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Try an easy deal")).to_be_focused()
    assert page.evaluate("notes >= 7 && !celebrated")


def test_settings_last_and_reach_another_tab(page):
    page.goto("/rules")
    other = page.context.new_page()
    other.goto("/nowhere")
    diamond = page.locator('[data-face="8D"] .card-index')
    red = page.locator(".picture").first.evaluate("""(picture) => {
      picture.style.color = "var(--card-h)";
      return getComputedStyle(picture).color;
    }""")
    expect(diamond).not_to_have_css("color", red)
    press(page, "Settings")
    expect(page.get_by_role("radio", name="Off")).to_be_checked()
    for choice in ("Dark", "Red and black"):
        page.get_by_role("radio", name=choice).check()
    press(page, "Done")
    expect(other.locator("html")).to_have_css("color-scheme", "dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(diamond).to_have_css("color", red)


def test_a_page_says_when_it_is_offline(page):
    page.goto("/play")
    # The page asks the site at once, which could be before Chromium has cut the line.
    page.route("**/js/pages/frame*.js", lambda route: route.abort())
    page.context.set_offline(True)
    expect(page.get_by_text("You are offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("You are offline")).to_be_hidden()
