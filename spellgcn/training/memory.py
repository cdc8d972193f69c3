"""Keep a long run's memory from growing."""

import ctypes
import platform

_USES_GLIBC = platform.libc_ver()[0] == "glibc"


def release_free_memory() -> None:
    """Batches differ in shape, so they leave holes in glibc's heap. Left alone, those grow to gigabytes."""
    if _USES_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
