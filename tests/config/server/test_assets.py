import re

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


@pytest.mark.parametrize("encoding", ["br", "gzip"])
def test_a_bundle_comes_compressed_and_has_a_source_map(site, encoding):
    path = "/static/bundles/game/game.js"
    answer = httpx.head(site.url + path, headers={"Accept-Encoding": encoding}, trust_env=False)
    assert answer.headers["Content-Encoding"] == encoding
    assert Remote(site).get(f"{path}.map").json()["sourcesContent"]


async def test_a_remembered_file_still_follows_each_requests_headers(source):
    client, address = restart(), static("main.js")
    first = await client.get(address)
    assert (await client.get(address)).text == MODULE
    plain = await client.get(address, headers={"Accept-Encoding": "identity"})
    assert plain.num_bytes_downloaded == len(MODULE)
    unchanged = await client.get(address, headers={"If-None-Match": first.headers["ETag"]})
    assert unchanged.status_code == 304
