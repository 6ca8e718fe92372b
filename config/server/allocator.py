"""Makes glibc give large blocks back to the system when they are freed."""

import ctypes
import platform

__all__ = ["return_large_blocks"]

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
# Above the 256 KB that asyncio takes for every read.
_LARGE = 320 * 1024


def return_large_blocks() -> None:
    """Left alone, it raises both thresholds to fit the largest block yet, for every thread."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE)
        libc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE)
