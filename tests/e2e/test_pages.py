"""The lobby's pages, in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.callers import Callers
from tests.support.players import Script
from tests.support.programs import require

pytestmark = pytest.mark.slow
MARKUP = "<img src=x onerror=f()>"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def page():
    require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 900, "height": 760})
        complaints = []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        yield page
        browser.close()
    assert [text for text in complaints if "404" not in str(text)] == []


def photograph(page, name):
    if folder := os.environ.get("OJAMA_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"page-{name}.png"))


def test_an_invite_says_how_to_get_the_game_and_join(programs, page):
    host = programs.ojama("host", "--server", programs.lobby().url, "--headless")
    invite = host.line()
    page.goto(invite)
    expect(page.locator("body")).to_contain_text(f'python3 run.py join "{invite}"')
    page.get_by_role("button").click()
    expect(page.get_by_role("button")).to_have_text("Copied")
    photograph(page, "invite")
    host.line()
    page.goto(host.line().split()[-1])
    expect(page.locator("body")).to_contain_text("invited to watch")
    page.goto(invite.replace("/r/", "/r/2"))
    expect(page.locator("body")).to_contain_text("its room has closed")


def test_the_score_page_follows_the_match_and_the_front_page_lists_it(programs, page):
    lobby = programs.lobby()
    with Callers(programs.folder, lobby.url) as callers:
        callers.start_match(["Private", "Too"], player=Script(10, None), first_to=1)
        first, _ = callers.start_rated([MARKUP, "ぷりん"], Script(10, None))
        page.goto(first.invite().score_page)
        expect(page.locator("main b")).to_have_text(["0", "0"])
        callers.run_until(lambda: first.view.current.ended)
        expect(page.locator("main b")).to_have_text(["0", "2"])
        expect(page.locator("main bdi")).to_have_text([MARKUP, "ぷりん"])
        photograph(page, "score")
    page.goto(lobby.url)
    expect(page.locator("bdi")).to_have_text(["ぷりん", MARKUP, MARKUP, "ぷりん"])
    photograph(page, "front")
    page.set_viewport_size({"width": 380, "height": 760})
    photograph(page, "front-phone")
    with page.expect_download() as download:
        page.get_by_role("link", name="Replay").click()
    verified = programs.ojama("replay", download.value.path(), "--verify", "--json").result()
    assert verified["wins"] == [0, 2]
