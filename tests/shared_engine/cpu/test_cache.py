import os
import sys

import pytest
from filelock import FileLock, Timeout

from shared_engine.cpu.kernel import cache

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves it by XDG_CACHE_HOME")


def test_one_process_compiles_at_a_time_and_clears_away_all_but_the_latest(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    older = [f"{age:016x}" for age in range(1, 7)]
    for age, name in enumerate([*older, "somebody's"]):
        (tmp_path / "ojama" / name).mkdir(parents=True)
        os.utime(tmp_path / "ojama" / name, (0, 1000 - age))
    with cache.turn_to_compile(), pytest.raises(Timeout):
        FileLock(cache.folder() / "compiling.lock").acquire(blocking=False)
    left = {path.name for path in (tmp_path / "ojama").iterdir()}
    assert left == {cache.folder().name, *older[:3], "somebody's"}


def test_with_nowhere_to_keep_the_code_it_is_compiled_all_the_same(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    with cache.turn_to_compile():
        assert cache.is_cold()
