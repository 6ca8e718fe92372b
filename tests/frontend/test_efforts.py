"""The times of a challenge's two players."""

import pytest
from django.template.loader import render_to_string


@pytest.mark.parametrize(
    ("other_ms", "shown"),
    [(61_900, "1:01.250"), (62_000, "1:01"), (61_250, "1:01"), (None, "1:01")],
)
def test_a_time_has_milliseconds_only_if_the_rivals_would_look_equal(other_ms, shown):
    context = {"effort": {"status": "won", "time_ms": 61_250}, "other": {"time_ms": other_ms}}
    assert render_to_string("challenges/effort.html", context).strip() == shown
