"""The operators' manual, for tests that follow it."""

import re
from textwrap import dedent

from tests.support.processes import ROOT


def block_with(page, text):
    """The one indented block of this page that has the text."""
    blocks = re.findall(r"(?m)(?:^    .*\n)+", (ROOT / "docs" / "operators" / page).read_text())
    (block,) = (block for block in blocks if text in block)
    return dedent(block)
