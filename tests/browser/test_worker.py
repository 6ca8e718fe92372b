"""The service worker stays out of the way of forms, and of whatever has its address next."""

import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.games import open_more
from tests.browser.test_offline import deal, installed_on, lose_signal, play
from tests.support.processes import wait_until

REGISTRATIONS = "navigator.serviceWorker.getRegistrations().then((all) => all.length)"


def test_a_form_sent_while_the_server_is_down_can_be_sent_again(visit, new_site):
    site = new_site()
    page = installed_on(visit, site)
    page.goto("/leagues/")
    page.locator('[name="name"]').fill("The Barn")
    page.get_by_label("Your name").fill("Hazel")
    site.kill()
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        page.locator('[name="name"]').press("Enter")
    page.wait_for_url("chrome-error://**")
    site.start()
    page.reload()
    expect(page.get_by_role("heading", name="The Barn")).to_be_visible()


@pytest.mark.worker
@pytest.mark.parametrize(("path", "field"), [("/leagues/", "name"), ("/play", "seed")])
def test_back_to_a_refused_form_does_not_claim_that_the_server_is_down(page, path, field):
    page.goto(path)
    if field == "seed":
        open_more(page)
    page.locator(f'[name="{field}"]').evaluate("(input) => { input.form.noValidate = true }")
    with page.expect_navigation() as refused:
        page.locator(f'[name="{field}"]').press("Enter")
    assert refused.value.status in (400, 422)
    page.goto("/rules")
    with page.expect_event("framenavigated"):
        page.evaluate("void setTimeout(() => history.back(), 100)")
    assert "/offline" not in page.url


def test_on_a_silent_line_a_new_game_is_dealt_offline_and_kept_for_good(visit, new_site):
    site = new_site()
    page = installed_on(visit, site)
    page.context.add_init_script(
        "StorageManager.prototype.persist = async () => { localStorage.persisted = 'asked' }"
    )
    page.goto("/play")
    site.kill()
    with socket.create_server(("127.0.0.1", site.port)):
        page.get_by_role("button", name="Deal", exact=True).click(no_wait_after=True)
        page.wait_for_url("**/offline/table?game=*", wait_until="commit")
    lose_signal(page, site)
    page.goto("/offline")
    _, line = deal(page)
    assert page.evaluate("localStorage.persisted") is None
    play(page, line[:1])
    assert page.evaluate("localStorage.persisted") == "asked"


@contextmanager
def another_program(site, status):
    class Program(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status if self.path.startswith("/worker.js") else 200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<h1>Another program</h1>")

    site.kill()
    with ThreadingHTTPServer(("127.0.0.1", site.port), Program) as program:
        threading.Thread(target=program.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            program.shutdown()


def has_left(page):
    return page.evaluate(REGISTRATIONS) == 0 and page.evaluate("caches.keys()") == ["theirs"]


@pytest.mark.parametrize("status", [404, 200])
def test_the_worker_leaves_once_another_program_has_its_address(visit, new_site, status):
    site = new_site()
    page = installed_on(visit, site)
    page.evaluate("caches.open('theirs').then(() => {})")
    with another_program(site, status):
        page.goto("/")
        wait_until(lambda: has_left(page), "the worker to leave")


def test_the_worker_leaves_under_debug(visit, new_site):
    site = new_site()
    page = installed_on(visit, site)
    page.evaluate("caches.open('theirs').then(() => {})")
    site.stop()
    site.settings["DEBUG"] = "on"
    site.start()
    page.goto("/rules")
    wait_until(lambda: has_left(page), "the worker to leave")
