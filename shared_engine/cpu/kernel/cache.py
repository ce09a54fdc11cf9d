"""Where compiled code is kept. It needs no numba, so a window can ask without importing that."""

import sys
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import platformdirs


def folder() -> Path:
    """One for each state of the sources, as numba misses edits to what a function uses."""
    engine = Path(__file__).parents[2]
    sources = sorted(path for part in ("cpu", "games") for path in (engine / part).rglob("*.py"))
    digest = sha256(b"".join(map(Path.read_bytes, sources)))
    digest.update(f"{sys.version} {version('numba')}".encode())
    return platformdirs.user_cache_path("ojama", appauthor=False) / digest.hexdigest()[:16]


def is_cold() -> bool:
    return not any(folder().glob("*/beam.search*.nbi"))
