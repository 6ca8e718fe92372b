"""The settings that say whose site it is."""

import pytest

from config import environment
from config.environment import SetupError


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("SITE_NAME", "", "Farmer\u2019s Wife"),
        ("SITE_NAME", "  Café & Cards ", "Café & Cards"),
        ("SITE_NAME", "x" * 60, "x" * 60),
        ("CONTACT", "", None),
        ("CONTACT", " cards@example.org", "mailto:cards@example.org"),
        ("CONTACT", "mailto:cards@example.org", "mailto:cards@example.org"),
        ("CONTACT", "https://example.org/@cards", "https://example.org/@cards"),
    ],
)
def test_a_setting_is_read(monkeypatch, name, text, value):
    monkeypatch.setenv(name, text)
    assert getattr(environment, name.lower())() == value


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("SITE_NAME", "x" * 61),
        ("SITE_NAME", "Two\nlines"),
        ("CONTACT", "example.org"),
        ("CONTACT", "javascript:alert(1)"),
        ("CONTACT", "a@example.org, b@example.org"),
    ],
)
def test_a_wrong_one_is_refused_by_name(monkeypatch, name, text):
    monkeypatch.setenv(name, text)
    with pytest.raises(SetupError, match=name):
        getattr(environment, name.lower())()


def test_only_a_pages_folder_that_is_named_must_exist(monkeypatch, tmp_path):
    assert environment.pages_dir(tmp_path) == tmp_path / "pages"
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PAGES_DIR", "~/words")
    with pytest.raises(SetupError, match="PAGES_DIR must be a folder"):
        environment.pages_dir(tmp_path)
    (tmp_path / "words").mkdir()
    assert environment.pages_dir(tmp_path) == (tmp_path / "words").resolve()
