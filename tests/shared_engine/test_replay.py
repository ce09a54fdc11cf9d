import json
import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared_engine import Result, Seat, Setup, load_rules, replay
from shared_engine.match import Match, Player, RoundRecord
from shared_engine.replay import ReplayError
from tests.support import DATA, ROOT
from tests.support.players import play_out

RECORDED = sorted((DATA / "replays").glob("*.ojr"))
EXPECTED = json.loads((DATA / "replays" / "checksums.json").read_text())
PLAY_THEM_ALL = """
import json, pathlib, sys
from shared_engine import Round, replay
checksums = {}
for path in map(pathlib.Path, sys.argv[1:]):
    match = replay.load(path.read_bytes())
    for record in match.rounds:
        round_ = Round(match.setup, record.seed)
        round_.run(record.logs)
        checksums.setdefault(path.name, []).append(round_.checksum())
print(json.dumps(checksums))
"""


def checksums_from(python, **variables):
    env = os.environ | {"PYTHONPATH": str(ROOT)} | variables
    command = [python, "-c", PLAY_THEM_ALL, *RECORDED]
    return json.loads(subprocess.run(command, env=env, check=True, capture_output=True).stdout)


@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_recorded_replays_play_the_same_for_ever_under_any_hash_seed(hash_seed):
    assert len(EXPECTED) >= 4
    assert checksums_from(sys.executable, PYTHONHASHSEED=hash_seed) == EXPECTED


@pytest.mark.slow
@pytest.mark.heavy
@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13"])
def test_recorded_replays_play_the_same_on_each_installed_python(version, tmp_path):
    candidates = [
        *Path.home().glob(f".pyenv/versions/{version}.*/bin/python"),
        shutil.which(f"python{version}"),
    ]
    for python in filter(None, candidates):
        if (
            subprocess.run(
                [python, "-m", "venv", tmp_path], capture_output=True, check=False
            ).returncode
            == 0
        ):
            break
    else:
        pytest.skip(f"Python {version} is not installed")
    inside = tmp_path / ("Scripts" if os.name == "nt" else "bin") / "python"
    subprocess.run(
        [inside, "-m", "pip", "install", "-qc", ROOT / "constraints.txt", "msgspec"], check=True
    )
    assert checksums_from(inside) == EXPECTED


@pytest.fixture(scope="module")
def match():
    match = Match(Setup.versus(load_rules("tsu")), (Player("ぷりん"), Player(cpu="useless")), 1)
    match.record(play_out(match.setup, 4))
    return match


def test_a_replay_holds_the_whole_match(match):
    assert replay.load(replay.dump(match)) == match


def test_a_replay_cut_anywhere_says_so(match):
    data = replay.dump(match)
    for length in range(1, len(data)):
        with pytest.raises(ReplayError, match="cut off"):
            replay.load(data[:length])


@given(st.data())
def test_a_flipped_bit_is_refused_or_harmless(match, data):
    damaged = bytearray(replay.dump(match))
    damaged[data.draw(st.integers(0, len(damaged) - 1))] ^= 1 << data.draw(st.integers(0, 7))
    try:
        restored = replay.load(bytes(damaged))
    except ReplayError:
        return
    assert restored == match


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"PK\3\4 an archive", "not an Ojama replay"),
        (b"OJAMA-REPLAY\0\x09", "format version 9.*update Ojama"),
        (b"OJAMA-REPLAY\0\1" + zlib.compress(bytes(65 << 20)), "more than 64 MB"),
        (b"OJAMA-REPLAY\0\1" + zlib.compress(b"\x80"), "missing required field"),
    ],
    ids=range(5),
)
def test_other_files_are_named_for_what_they_are(data, cause):
    with pytest.raises(ReplayError, match=cause):
        replay.load(data)


def test_verify_notices_changed_inputs(match):
    (record,) = match.rounds
    idle = RoundRecord(record.seed, (bytes(len(record.logs[0])), record.logs[1]), record.result)
    with pytest.raises(ReplayError, match="round 1 does not play as recorded"):
        replay.verify(msgspec.structs.replace(match, rounds=[idle]))


@pytest.mark.parametrize(
    "changes",
    [
        {"forfeited": 0},
        {"forfeited": 1},
        {"rounds": [RoundRecord(1, (b"",), Result(1, 1, "00000000"))]},
        {"rounds": [RoundRecord(1, (b"",), None, cpu_seats=(1,))]},
    ],
)
def test_a_replay_with_one_seat_cannot_tell_of_an_opponent(changes):
    alone = Match(Setup((Seat(load_rules()),)), (Player(),), None)
    assert replay.load(replay.dump(alone)) == alone
    with pytest.raises(ReplayError, match="one seat"):
        replay.load(replay.dump(msgspec.structs.replace(alone, **changes)))


def test_only_the_logs_of_a_replay_may_be_large(match):
    long = msgspec.structs.replace(match, rounds=[RoundRecord(1, (bytes(1 << 20),) * 2, None)])
    assert replay.load(replay.dump(long)) == long
    crowded = msgspec.structs.replace(match, players=[{}] * (1 << 20))
    with pytest.raises(ReplayError, match="more than 1 MB besides inputs"):
        replay.load(replay.dump(crowded))
