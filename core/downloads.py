"""Files that take long to make. Each is written to disk in one lane, and sent from there."""

import tempfile
from collections.abc import Callable
from typing import IO

from django.http import FileResponse

from core import lanes


def download(name: str, content_type: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    with lanes.DOWNLOADS.turn():
        # The response closes the file, which deletes it.
        file = tempfile.TemporaryFile()  # noqa: SIM115
        write(file)
    file.seek(0)
    response = FileResponse(file, as_attachment=True, filename=name, content_type=content_type)
    response.block_size = 2**16
    return response
