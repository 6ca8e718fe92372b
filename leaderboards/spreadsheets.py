"""Boards and standings as CSV files."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import tee
from typing import IO, Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest

from core import limits
from core.downloads import download
from leaderboards.paging import ranks_of

SPREADSHEET_RATE = limits.Rate("spreadsheet", "120/hour")  # per address


def as_text(cell: str) -> str:
    """Escapes a cell that a spreadsheet would run or convert, such as "=1", "007" or "TRUE"."""
    is_plain = cell[:1].isalpha() and cell.upper() not in ("TRUE", "FALSE")
    return cell if is_plain else f"'{cell}"


def ranked_csv(
    request: HttpRequest, title: str, header: Iterable[str], table: QuerySet[Any, Any]
) -> FileResponse:
    """A CSV with ranks added. Each row of `table` starts with a name and the value to rank by."""

    def sheet() -> Iterator[Sequence[object]]:
        yield ["rank", *header]
        # Behind PgBouncer a cursor lasts only as long as its transaction. On SQLite a transaction
        # would take the write lock.
        with transaction.atomic() if connection.vendor == "postgresql" else nullcontext():
            rows, values = tee(table.iterator())
            for rank, row in zip(ranks_of(row[1] for row in values), rows, strict=True):
                yield [rank, *row]

    return sheet_csv(request, title, sheet)


def sheet_csv(
    request: HttpRequest, title: str, sheet: Callable[[], Iterable[Sequence[object]]]
) -> FileResponse:
    """`sheet` gives the header, then rows that have a name in their second column."""

    def write(file: IO[bytes]) -> None:
        # Without a byte order mark, Excel reads the names as Windows-1252.
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")
        writer = csv.writer(text)
        for rank, name, *rest in sheet():
            writer.writerow([rank, as_text(str(name)), *rest])
        text.detach()

    SPREADSHEET_RATE.spend(limits.address_of(request))
    return download(f"farmers-wife-{title}.csv", "text/csv; charset=utf-8", write)
