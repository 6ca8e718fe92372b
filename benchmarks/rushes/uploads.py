"""Thousands of uploads at once, and thousands that never finish."""

import asyncio
from collections import Counter
from contextlib import suppress

from benchmarks.rig import peak_mb, report
from benchmarks.strangers import bystander
from tests.support.processes import Site

_CROWDS = {
    "2,000 uploads of 1 MB": (2000, 1_000_000, 1_000_000),
    "2,000 uploads of 250 KB": (2000, 250_000, 250_000),
    "14,000 uploads that stall after 100 KB": (14_000, 250_000, 100_000),
}
_HEAD = b"POST /api/v1/games HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n\r\n"


async def _upload(port: int, request: bytes, after_s: float) -> str:
    await asyncio.sleep(after_s)
    with suppress(OSError):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write(request)
            return (await reader.read(12))[9:].decode() or "closed"
        finally:
            writer.transport.abort()
    return "reset"


async def uploads(site: Site) -> bool:
    met = []
    for name, (count, declared, sent) in _CROWDS.items():
        request = _HEAD % declared + b" " * sent
        async with bystander(site.port, "/healthz") as waits:
            # This process opens about 2,000 connections a second.
            crowd = (_upload(site.port, request, number / 2000) for number in range(count))
            answers = Counter(await asyncio.gather(*crowd))
        figure = (
            f"{dict(answers)}; /healthz took {max(waits):.1f} s at most; {peak_mb(site):.0f} MB"
        )
        met.append(report(name, figure, peak_mb(site) < 500 and max(waits) < 5))
    return all(met)
