"""The folder that holds a player's identity and replays."""

import itertools
import os
from datetime import datetime
from pathlib import Path
from typing import Self

import platformdirs

from shared_engine import replay
from shared_engine.match import Match
from shared_engine.net.keys import Key
from shared_engine.system import files, key_file


class Profile:
    """Several running games may share one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def default(cls) -> Self:
        if home := os.environ.get("OJAMA_HOME"):
            return cls(Path(home).expanduser().absolute())
        return cls(platformdirs.user_data_path("ojama", appauthor=False))

    def key(self) -> Key:
        return key_file.load_or_create(self.folder / "identity.pem")

    def save_replay(self, match: Match) -> Path | None:
        """Save a match under a new name, unless not a frame of it was played."""
        if not any(log for record in match.rounds for log in record.logs):
            return None
        data = replay.dump(match)
        stamp = f"{datetime.now().astimezone():%Y-%m-%d_%H-%M-%S}"
        names = itertools.chain([stamp], (f"{stamp}_{number}" for number in itertools.count(2)))
        paths = (self.folder / "replays" / f"{name}{replay.SUFFIX}" for name in names)
        return next(path for path in paths if files.write(path, data, replace=False))
