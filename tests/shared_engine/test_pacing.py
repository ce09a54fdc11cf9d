import pytest

from shared_engine.pacing import Ticker


@pytest.mark.parametrize("hertz", [40, 60, 62.5, 144])
def test_a_second_has_60_ticks_on_any_display(hertz):
    ticker = Ticker(0.0)
    assert sum(ticker.due(frame / hertz) for frame in range(1, int(10 * hertz) + 1)) == 600


def test_a_freeze_is_not_made_up():
    ticker = Ticker(0.0)
    assert (ticker.due(5.0), ticker.due(5.0 + 1 / 60)) == (6, 1)


@pytest.mark.parametrize("speed", [0.25, 16])
def test_speed_changes_ticks_a_second(speed):
    ticker = Ticker(0.0)
    ticker.speed = speed
    assert sum(ticker.due(frame / 60) for frame in range(1, 61)) == 60 * speed


def test_nothing_is_due_before_the_start():
    ticker = Ticker(3.0)
    assert ticker.due(2.0) == 0
    assert ticker.due(ticker.next_at) == 1
