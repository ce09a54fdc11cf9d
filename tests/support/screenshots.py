"""Where the tests keep their pictures, if OJAMA_SCREENSHOTS asks for them."""

import os
from pathlib import Path


def screenshot_path(name):
    if folder := os.environ.get("OJAMA_SCREENSHOTS"):
        Path(folder).mkdir(parents=True, exist_ok=True)
        return Path(folder, f"{name}.png")
    return None
