"""Ranked lists, a page at a time.

Django's `Paginator` counts rows itself and refuses a page past the end. A day's board takes its
count from a tally, and the API answers such a page with no entries.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, TypedDict

from pydantic import Field

PAGE_SIZE = 50

Page = Annotated[int, Field(ge=1)]


class Paging(TypedDict):
    total: int
    page: int
    pages: int


def paged(total: int, page: int, size: int = PAGE_SIZE) -> tuple[int, Paging]:
    """How many rows to skip, and the fields that say where the page lies."""
    pages = max(1, -(-total // size))
    return min((page - 1) * size, total), {"total": total, "page": page, "pages": pages}


def ranks_of(values: Iterable[object], first_place: int = 1, first_rank: int = 1) -> Iterator[int]:
    """The ranks of sorted values. Equal values share a rank."""
    rank, last = first_rank, None
    for index, value in enumerate(values):
        if index and value != last:
            rank = first_place + index
        last = value
        yield rank
