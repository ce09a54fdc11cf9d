"""The direct lane among real processes behind real NATs. `homes.py` plays the matches."""

import sys

import pytest

from tests.e2e.homes import CUT_AFTER
from tests.support.programs import NAMESPACES, Programs, needs_linux, require

pytestmark = [pytest.mark.slow, needs_linux]


@pytest.fixture
def matches(tmp_path_factory):
    require("unshare", "nsenter", "ip", "nft")
    with Programs(tmp_path_factory.mktemp("outside")) as programs:
        homes = sys.executable, "-m", "tests.e2e.homes", tmp_path_factory.mktemp("homes")
        played = programs.start(*NAMESPACES, *homes).result()
    assert played.pop("desyncs") == []
    for match in played.values():
        host, guest = match["players"]
        assert (host["wins"], host["rounds"]) == (guest["wins"], guest["rounds"])
        assert max(host["wins"]) == 1
        match["stalls"] = [host["stalled_frames"], guest["stalled_frames"]]
        match["frames"] = sum(round_["frames"] for round_ in host["rounds"])
    return played


def test_the_lane_is_taken_wherever_it_can_be_and_is_never_missed(matches):
    """One test, so that the matches are played once however the tests are shared out."""
    separate, blocked, cut, lossy = map(matches.get, ("separate", "blocked", "cut", "lossy"))
    assert min(separate["datagrams"]) > separate["frames"] / 2
    assert (blocked["datagrams"], blocked["to_lobby"][0]) == ([0, 0], 0)
    assert CUT_AFTER < cut["datagrams"][0] < cut["frames"] - 120
    assert sum(lossy["lost"]) / sum(lossy["datagrams"]) == pytest.approx(0.2, abs=0.06)

    refused = matches.pop("refused")
    assert refused["datagrams"] + refused["to_lobby"] == [0, 0, 0, 0]
    assert min(refused["stalls"]) > 100, "the slow relay is not slow enough to prove anything"
    stalls = {name: match["stalls"] for name, match in matches.items()}
    assert stalls == {name: [0, 0] for name in matches}
