"""Where compiled code is kept. It needs no numba, so a window can ask without importing that."""

import sys
from hashlib import sha256
from pathlib import Path

import platformdirs


def folder() -> Path:
    """One for each state of the sources, as numba misses edits to a function's callees."""
    kernel = Path(__file__).parent
    sources = [*sorted(kernel.glob("*.py")), kernel.with_name("weights.py")]
    digest = sha256(b"".join(map(Path.read_bytes, sources)) + sys.version.encode())
    return platformdirs.user_cache_path("ojama", appauthor=False) / digest.hexdigest()[:16]


def is_cold() -> bool:
    return not any(folder().glob("*/beam.search*.nbi"))
