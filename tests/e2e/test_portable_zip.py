"""The zip for Windows: built, extracted and played under Wine."""

import re
import shutil
import sys

import pytest

from shared_engine import Buttons
from tests.e2e.wine import Wine, make_prefix
from tests.support import ROOT
from tests.support.landmarks import TITLE_PLAY
from tests.support.programs import LOOPBACK, Programs, free_port, is_listening, require, wait_for
from tests.support.screen import Screen

pytestmark = [pytest.mark.slow, pytest.mark.heavy]

HOME = "ぷりん の家"
READ_THE_BOX = (
    "import ctypes, json; user = ctypes.windll.user32; text = ctypes.create_unicode_buffer(4000);"
    "user.GetDlgItemTextW(user.FindWindowW(None, 'Ojama'), 0xFFFF, text, len(text));"
    "print(json.dumps(text.value))"
)


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    require("wine", "wineserver", modules=("rattler", "uv", "ziglang"))
    with Programs(tmp_path_factory.mktemp("zip")) as programs:
        yield programs
    shutil.rmtree(programs.folder)  # a gigabyte


@pytest.fixture(scope="module")
def game(workshop):
    build = workshop.start(sys.executable, "-m", "deploy.windows.build", "Ojama.zip")
    build.finish(600)
    assert build.process.returncode == 0, build.stderr
    folder = workshop.folder / "おじゃま 1"
    shutil.unpack_archive(workshop.folder / "Ojama.zip", folder)
    return folder


@pytest.fixture(scope="module")
def prefix(workshop):
    return make_prefix(workshop)


@pytest.fixture
def wine(programs, prefix):
    with Wine(programs, prefix) as wine:
        yield wine


@pytest.fixture
def screen(programs):
    return Screen(programs, "wine")


@pytest.fixture
def failure_of(screen, wine, game):
    def failure_of(*command, name):
        """The text of the box with which a launcher must fail."""
        launcher = wine.start(*command, **screen.variables)
        screen.await_window(launcher, seconds=120)
        reader = wine.start(game / "python/python.exe", "-c", READ_THE_BOX, **screen.variables)
        text = reader.result()
        screen.photograph(name)
        screen.click(640, 360)
        screen.press("Return")
        launcher.finish(60)
        assert launcher.process.returncode == 1
        return text

    return failure_of


def test_every_library_is_pinned_and_brings_its_licence(game):
    def plain(name):
        return re.sub(r"[-_.]", "", name.lower())

    pins = {plain(line) for line in (ROOT / "constraints.txt").read_text().splitlines()}
    licensed = {plain(path.parent.name) for path in game.glob("licences/*/*")}
    records = game.glob("python/Lib/site-packages/*.dist-info")
    versions = dict(record.stem.split("-") for record in records)
    del versions["ojama"]
    assert {plain(f"{name}=={version}") for name, version in versions.items()} <= pins
    assert set(map(plain, [*versions, "python", "vc14_runtime", "openssl", "fonts"])) <= licensed


@pytest.mark.parametrize(
    "seats",
    [
        ("--p1", "hard", "--p2", "normal"),
        ("--p1", "easy", "--p2", "easy", "--rules", "tris", "--rules2", "blast"),
    ],
    ids=["puyo", "tris-blast"],
)
def test_a_duel_has_the_same_checksums_as_on_linux(programs, wine, game, seats):
    duel = "duel", *seats, "--seed", 3, "--rounds", 1, "--json"
    on_windows = wine.start(game / "commands/ojama.cmd", *duel)
    assert programs.ojama(*duel).result() == on_windows.result()


def test_it_hosts_a_match_for_a_guest_on_linux(programs, wine, game):
    port, unseen = free_port(), ("--headless", "--json")
    host = wine.start(
        *(game / "commands/ojama.cmd", "host", "--host", LOOPBACK, "--port", port),
        *("--first-to", 1, "--cpu", "normal", *unseen),
        home=HOME,
    )
    guest = programs.ojama("join", host.line(300), "--cpu", "useless", *unseen)
    assert guest.result()["rounds"] == host.result()["rounds"]
    (match,) = programs.saved_matches(HOME)
    assert ([match], match.forfeited) == (programs.saved_matches(), None)
    assert {Buttons.LEFT, Buttons.RIGHT} & set(match.rounds[0].logs[0])  # so its CPU did think
    wait_for(lambda: not is_listening(port), what="the host's lobby to go")


def test_a_double_click_opens_the_window(programs, screen, wine, game):
    launcher = wine.start(game / "Ojama.exe", home=HOME, **screen.variables)
    screen.await_window(launcher, seconds=120)
    screen.click(640, 20)  # with no window manager, this gives it the keyboard
    screen.press("Return", "Return")  # past the welcome
    screen.await_focus_at(*TITLE_PLAY)
    screen.photograph("windows-title")
    screen.press("Up", "Right", "Right", "Return")  # quit
    launcher.finish(60)
    assert launcher.process.returncode == 0
    assert (programs.folder / HOME / "settings.toml").exists()


def test_a_failure_is_shown_in_a_box(tmp_path, game, failure_of):
    (tmp_path / "ぷよ 1").mkdir()
    text = failure_of(game / "Ojama.exe", "replay", "ぷよ 1", name="windows-failure")
    assert "cannot read ぷよ 1: is a directory" in text


def test_the_launcher_alone_says_to_extract_the_zip(tmp_path, game, failure_of):
    alone = shutil.copy(game / "Ojama.exe", tmp_path)
    assert "Extract All" in failure_of(alone, name="windows-not-extracted")
