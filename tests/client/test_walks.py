"""The whole game by pad alone, by keyboard alone, and its menus by mouse alone."""

from collections import deque

import pygame
import pytest

from client.menu.focus import _neighbour
from client.menu.text_field import TextField
from client.menu.widgets import Widget
from client.scenes.match_scene import MENU_BUTTON
from client.scenes.welcome import Welcome
from shared_engine import Buttons
from shared_engine.net import messages
from tests.support.players import Script
from tests.support.virtual_pad import VirtualPad

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
KEYS = {"confirm": "return", "menu": "escape", "turn left": "k", "turn right": "l"}
BUTTONS = {"confirm": "A", "menu": "START", "turn left": "A", "turn right": "B"}
PLAY = ("left", "right", "turn left", "turn right")


class Keys:
    names = KEYS

    def __init__(self, desk):
        self.desk = desk

    def set(self, what, down):
        self.desk.key(pygame.KEYDOWN if down else pygame.KEYUP, self.names.get(what, what))
        self.desk.frames(1)

    def tap(self, *presses):
        for what in presses:
            self.set(what, True)
            self.set(what, False)

    def reach(self, label):
        """The test finds the way, and the device goes it."""
        self.desk.wait_for_label(label)
        menu = self.desk.window.menu
        widgets, ways, seen = menu.reachable, deque([(menu.focused, [])]), set()
        while (here := ways.popleft())[0].label != label:
            widget, way = here
            takes_sideways = type(widget).adjust is not Widget.adjust or isinstance(
                widget, TextField
            )
            for arrow, (dx, dy) in ARROWS.items():
                there = _neighbour(widget, widgets, dx, dy)
                if not (dx and takes_sideways) and there.identity not in seen:
                    seen.add(there.identity)
                    ways.append((there, [*way, arrow]))
        self.tap(*here[1])
        assert self.desk.focus == label

    def choose(self, *labels):
        for label in labels:
            self.reach(label)
            self.tap("confirm")

    def increase(self, label):
        self.reach(label)
        self.tap("right")

    def enter(self, label, text):
        self.reach(label)
        self.desk.post(pygame.TEXTINPUT, text=text)
        self.tap("confirm")

    def open_menu(self):
        self.tap("menu")

    def lose(self):
        self.desk.seconds(3.5)
        self.tap(*PLAY)
        self.set("down", True)
        self.desk.wait_until(lambda: self.desk.scene.outcome)
        self.set("down", False)
        return self.desk.scene.outcome.match


class Pad(Keys):
    names = BUTTONS

    def __init__(self, desk):
        super().__init__(desk)
        self.pad = VirtualPad()
        self.pad.plug_in()
        desk.frames(2)

    def set(self, what, down):
        self.pad.set(self.names.get(what, f"DPAD_{what.upper()}"), down)
        self.desk.frames(1)

    def enter(self, label, text):
        self.choose(label, *text, "Done")


class Mouse:
    def __init__(self, desk):
        self.desk = desk

    def choose(self, *labels):
        for label in labels:
            self.desk.wait_for_label(label)
            self.desk.click(label)

    def increase(self, label):
        self.desk.click_at(self.desk.widget(label).rect.move(-26, 0).midright)

    def enter(self, label, text):
        self.desk.click_at(self.desk.widget(label).keyboard_button.center)
        self.choose(*text, "Done")

    def open_menu(self):
        self.desk.click_at(MENU_BUTTON.center)

    def lose(self):
        self.desk.wait_until(lambda: self.desk.scene.outcome, seconds=300)
        return self.desk.scene.outcome.match


@pytest.fixture(params=[Keys, Pad, Mouse])
def hand(request, desk):
    hand = request.param(desk)
    yield hand
    if isinstance(hand, Pad):
        hand.pad.unplug()


def check_played(hand, log):
    every = {Buttons.LEFT, Buttons.RIGHT, Buttons.DOWN, Buttons.CW, Buttons.CCW}
    assert set(log) - {0} == (set() if isinstance(hand, Mouse) else every)


def test_from_the_first_launch_through_a_match_and_its_replay_to_quitting(desk, hand):
    desk.stage.go(Welcome(desk.stage))
    desk.frames(1)
    hand.enter("Your name, as others see it", "mika")
    hand.choose("OK", "Settings", "Display")
    hand.increase("Colours")
    hand.choose("Sound")
    hand.increase("Music")
    hand.choose("Handling")
    hand.increase("Stick dead zone")
    hand.choose("Controls", "Ready layouts", "The defaults", "General", "Name and identity")
    hand.choose("Back", "Back", "Play", "Rules", "Customise…")
    hand.increase("Player 2's chain power")
    hand.choose("OK", "Start")
    hand.open_menu()
    hand.choose("Resume")
    match = hand.lose()
    check_played(hand, match.rounds[0].logs[0])
    assert (match.players[0].name, match.setup.seats[1].handicap) == ("mika", 110)

    hand.choose("Title screen", "Replays")
    hand.choose(desk.focus, "Play or pause", "The next chain", "One frame back", "Results", "OK")
    assert desk.scene.playback.position > 0
    hand.choose("Back", "Back", "How to play", "OK", "Host a match", "Back", "Join a match")
    hand.choose("Back", "Quit")
    now = desk.stage.settings.now
    assert (now.display.palette, now.volume.music, now.pad.dead_zone) == ("red_green", 55, 55)
    assert not desk.stage.running


def test_from_a_lobbys_address_through_chat_and_an_online_match(desk, world, hand):
    host = world.host(first_to=1, room={"public": True}, name="Host", player=Script(400, 400))
    hand.choose("Online lobby")
    hand.enter("A lobby's address", "a.example.org")
    desk.wait_for_label("Standard")
    hand.choose("Leaderboard", "History", "Rooms", "Host", "Say a phrase", "Hello!")
    hand.enter("", "gg")
    host.send(messages.Ready(True))
    hand.choose("Ready")
    desk.wait_until(lambda: desk.shows("OnlineMatchScene"))
    hand.open_menu()
    hand.choose("Resume")
    check_played(hand, hand.lose().rounds[0].logs[1])
    assert [line.said.text for line in host.view.chat] == ["hello", "gg"]
    hand.choose("Leave", "Back")
    assert desk.shows("Lobbies")


def test_from_blasts_title_animation_through_a_solo_game_to_its_achievements(desk, hand):
    hand.choose("Blast solo")
    hand.open_menu()  # as any press does, it skips the animation
    assert desk.focus == "Start"
    hand.choose("Configuration")
    hand.increase("Starting level")
    hand.choose("Back", "Start")
    desk.seconds(4)
    hand.open_menu()
    hand.choose("Help", "OK", "Version")
    assert "Ojama " in desk.text_drawn()
    hand.choose("Give up", "Play again")
    desk.seconds(1)
    hand.open_menu()
    hand.choose("Give up", "Title screen", "Achievements")
    assert "Highest level\n2" in desk.text_drawn()
    hand.choose("Back", "Quit")
    assert desk.shows("Title")
