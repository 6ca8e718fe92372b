import re
import socket
import time

import httpx
import pytest
from django.templatetags.static import static

from config.server import assets
from tests.support.remote import Remote

MODULE = "export const pile = 1;\n" * 100


def restart():
    """What a new process would serve."""
    assets._contents.cache_clear()
    assets._fingerprint.cache_clear()
    transport = httpx.ASGITransport(assets.with_assets(None))
    return httpx.AsyncClient(transport=transport, base_url="http://localhost", trust_env=False)


@pytest.fixture
def source(settings, tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    (folder / "main.js").write_text(MODULE)
    (folder / "imported.js").write_text("first")
    settings.DATA_DIR = tmp_path
    settings.STATICFILES_DIRS = [folder]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    yield folder
    assets._contents.cache_clear()
    assets._fingerprint.cache_clear()


async def test_a_module_comes_compressed_and_may_be_kept_for_ever(source):
    response = await restart().get(static("main.js"))
    assert response.text == MODULE
    assert response.headers["Content-Type"].startswith("text/javascript")
    assert response.num_bytes_downloaded < len(MODULE) / 10
    assert "immutable" in response.headers["Cache-Control"]


@pytest.mark.parametrize(
    ("written", "served"),
    [
        ("/**\n * Why.\n */\nif (a) {\n  // So.\n  b();\n}", "\n\n\nif (a) {\n\nb();\n}"),
        ("  /** @type {A} */ (a).b(); /* c */", "/** @type {A} */ (a).b(); /* c */"),
        ('const a = () => /; b/.test("  // c");', None),
        ("const a = `\n  // b\n`;", None),
    ],
)
async def test_code_loses_its_comments_and_keeps_its_lines_and_texts(source, written, served):
    (source / "main.js").write_text(written)
    assert (await restart().get(static("main.js"))).text == (served or written)


async def test_the_admins_libraries_keep_their_licences(source):
    (source / "admin").mkdir()
    (source / "admin" / "jquery.js").write_text("/*! Licence */")
    assert (await restart().get(static("admin/jquery.js"))).text == "/*! Licence */"


async def test_the_plain_address_is_checked_again_on_each_use(source):
    response = await restart().get("/static/main.js")
    assert response.text == MODULE
    assert response.headers["Cache-Control"] == "max-age=0, public"


async def test_after_an_upgrade_each_release_imports_its_own_modules(source):
    restart()
    old = static("main.js")
    (source / "imported.js").write_text("second")
    client = restart()
    new = static("main.js")
    assert (await client.get(old.replace("main", "imported"))).text == "first"
    assert (await client.get(new.replace("main", "imported"))).text == "second"


async def test_only_the_last_three_releases_are_kept(source, tmp_path):
    for release in range(5):
        (source / "imported.js").write_text(f"release {release}")
        client = restart()
    assert len(list(tmp_path.glob("static/*/imported.js"))) == 3
    assert (await client.get(static("imported.js"))).text == "release 4"


async def test_with_debug_on_an_edit_shows_at_once(source, settings):
    settings.DEBUG = True
    client = restart()
    address = static("imported.js")
    assert (await client.get(address)).text == "first"
    (source / "imported.js").write_text("edited")
    response = await client.get(address)
    assert response.text == "edited"
    assert response.headers["Cache-Control"] == "max-age=0, public"


def test_every_asset_of_the_front_page_is_served_under_the_fingerprint(site):
    visitor = Remote(site)
    addresses = re.findall(r'(?:src|href)="(/static/[^"#]+)', visitor.get("/").text)
    # An installed app finds its updates at the manifest's address, which so must never change.
    addresses.remove("/static/manifest.json")
    assert visitor.get("/static/manifest.json").headers["Cache-Control"] == "max-age=0, public"
    assert addresses
    for address in addresses:
        assert "immutable" in visitor.get(address).headers.get("Cache-Control", ""), address


def exchange(site, *pieces):
    """All that the server says until it closes, once each piece has been sent by itself."""
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as line:
        for piece in pieces:
            line.sendall(piece.encode())
            time.sleep(0.02)
        with line.makefile("rb") as incoming:
            return incoming.read()


def asking(*headers, path="/static/css/base/base.css", method="GET"):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""])


def parts(answer):
    head, _, body = answer.partition(b"\r\n\r\n")
    return {line.lower() for line in head.split(b"\r\n")} - {b"server: daphne"}, body


CLOSE = "Connection: close"


@pytest.mark.parametrize("encodings", ["gzip, deflate, br", "identity", "gzip;q=0", "*"])
def test_an_asset_from_memory_is_the_one_that_the_application_gives(site, encodings):
    request = asking(CLOSE, f"Accept-Encoding: {encodings}")
    from_memory, the_long_way = exchange(site, request), exchange(site, request[:9], request[9:])
    assert b"daphne" in the_long_way
    assert b"daphne" not in from_memory
    assert parts(from_memory) == parts(the_long_way)


def test_conditions_ranges_and_other_methods_are_honoured(site):
    visitor, path = Remote(site), "/static/css/base/base.css"
    whole = visitor.get(path)
    assert visitor.get(path, headers={"If-None-Match": whole.headers["ETag"]}).status_code == 304
    assert exchange(site, asking(CLOSE, "Range: bytes=0-4")).endswith(b"\r\n" + whole.content[:5])
    assert parts(exchange(site, asking(CLOSE, method="HEAD")))[1] == b""
    assert exchange(site, asking(CLOSE, method="POST")).startswith(b"HTTP/1.1 405")
    assert exchange(site, asking(CLOSE, path="/static/none.css")).startswith(b"HTTP/1.1 404")


def test_assets_and_pages_on_one_connection_are_answered_in_order(site):
    missing = asking(path="/nowhere")
    answers = exchange(site, asking(), missing, asking(), missing + asking(), asking(CLOSE))
    assert re.findall(rb"HTTP/1.1 (\d+)", answers) == b"200 404 200 404 200 200".split()


def test_a_body_that_looks_like_a_request_for_an_asset_stays_a_body(site):
    head = asking(f"Content-Length: {len(asking())}")
    assert exchange(site, head, asking(), asking(CLOSE)).count(b"HTTP/1.1 200") == 2
