import os

import pytest

from shared_engine import OjamaError
from shared_engine.system import files

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs pipes and links")


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "target")
    files.write(tmp_path / "link", b"new", replace=True)
    assert (tmp_path / "target").read_bytes() == b"new"


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OjamaError, match="not an ordinary file"):
        files.write(tmp_path / "pipe", b"new", replace=True)
    assert (tmp_path / "pipe").is_fifo()
