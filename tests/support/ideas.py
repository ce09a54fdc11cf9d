"""What each idea of the lessons means, as a test of the turns that were played."""

from functools import partial
from itertools import pairwise

from shared_engine.games.puyo.field import COLUMNS, ROWS, VISIBLE_ROWS
from shared_engine.games.puyo.puzzle import laid, origins

# A fold's letters are its links, in the order that they pop. Either wall will do.
ZABUTON = "AB.", "AA.", "BBB"
GTR = "AB.", "AAB", "BB."
FRON = "AAC.", "ABB.", "CCBC"


def built(turn):
    return turn.before.with_cells(laid(turn))


def last_chain(turns):
    return origins(built(turns[-1]))


def later_links(turns):
    return last_chain(turns)[1:]


def placed(turns):
    return {(x, row) for turn in turns for x, row, _ in laid(turn)}


def touching(place, places):
    x, row = place
    return places & {(x - 1, row), (x + 1, row), (x, row - 1), (x, row + 1)}


def one_chain(turns):
    return not any(turn.links for turn in turns[:-1])


def vertical(turns):
    """An upright link is joined from the next column, by what falls there."""
    return any(
        (x, row + 1) in link and any(abs(x - other) == 1 and up > row + 1 for other, up in link)
        for link in later_links(turns)
        for x, row in link
    )


def horizontal(turns):
    """A level link is joined by what comes down on it, or on the cell at its end."""
    return any(
        (x + 1, row) in link and any(up > row and -1 <= other - x <= 2 for other, up in link)
        for link in later_links(turns)
        for x, row in link
    )


def ell(turns):
    """The chain runs to an L at a wall, and then back."""
    links = last_chain(turns)
    return any(
        {(wall, row), (wall, row + 1), (inner, row)} <= link
        and all(any(x not in (wall, inner) for x, _ in other) for other in (before, after))
        for before, link, after in zip(links, links[1:], links[2:], strict=False)
        for wall, inner in ((0, 1), (5, 4))
        for row in range(1, ROWS)
    )


def fillings(turns):
    """Puyos whose pop joins those above and below them."""
    return {
        (x, row)
        for first, second in pairwise(last_chain(turns))
        for x, row in first
        if (x, row - 1) in second and any(other == x and up > row for other, up in second)
    }


def stairs(turns):
    """A link waits partly on top of the one before it, and partly in the next column."""
    return any(
        (x, row + 1) in second and len({other for other, _ in second} - {x}) == 1
        for first, second in pairwise(last_chain(turns))
        for x, row in first
    ) and not fillings(turns)


def ghost(turns):
    return any(row == ROWS for link in later_links(turns) for _, row in link)


def mawashi(turns):
    """A pair gets on to a column that fills the view, or past one."""
    for turn in turns:
        heights = turn.before.heights()
        if any(max(heights[min(x, 2) : max(x, 2) + 1]) >= VISIBLE_ROWS for x, _, _ in laid(turn)):
            return True
    return False


def key(turns):
    """The player adds a puyo that touches none of its link until the chain brings it there."""
    return any(
        not touching(place, link) for link in later_links(turns) for place in link & placed(turns)
    )


def hold(turns):
    return one_chain(turns) and bool(fillings(turns) & placed(turns))


def fold(shape, turns):
    number = {place: index for index, link in enumerate(last_chain(turns)) for place in link}
    for columns in (range(COLUMNS), range(COLUMNS)[::-1]):
        found = {
            (letter, number.get((x, row), -ROWS))
            for row, letters in enumerate(reversed(shape), start=1)
            for x, letter in zip(columns, letters, strict=False)
            if letter != "."
        }
        if len({index - ord(letter) for letter, index in found}) == 1 and min(found)[1] >= 0:
            return True
    return False


def tail(turns):
    """The player adds to the last link of a chain that has come through a fold."""
    folded = any(fold(shape, turns) for shape in (ZABUTON, GTR, FRON))
    return folded and bool(last_chain(turns)[-1] & placed(turns))


def avalanche(counts, turns):
    columns = [x for x, _ in last_chain(turns)[-1]]
    laid = [columns.count(x) for x in range(min(columns), max(columns) + 1)]
    return tail(turns) and counts in (laid, laid[::-1])


def together(turns):
    return len(turns[-1].links) > 2 and len(turns[-1].links[-1].groups) > 1


def flat(turns):
    return horizontal(turns) and max(built(turns[-1]).heights()) <= 3


def apart(turns):
    """More than four of a colour wait, some of them just placed, and then pop as one."""
    links = zip(turns[-1].links[1:], later_links(turns), strict=True)
    return one_chain(turns) and any(
        max(link.groups) > 4 and len(places & placed(turns)) > 1 for link, places in links
    )


def edges(turns):
    return all(x not in (2, 3) for x, _ in placed(turns))


def strays(turns):
    """A covered puyo on the floor, with none of its colour beside it, pops in a later link."""
    heights = built(turns[-1]).heights()
    return any(
        row == 1 < heights[x] and not touching((x, row), link)
        for link in later_links(turns)
        for x, row in link
    )


def halves(turns):
    return one_chain(turns) and placed(turns) <= set().union(*last_chain(turns))


def doubles(turns):
    """Both halves of a double go into one link."""
    return any(
        len(set(turn.move[0])) == 1 and placed([turn]) <= link
        for turn in turns
        for link in later_links(turns)
    )


GARBAGE_OF_LINKS = {2: 5, 3: 14, 4: 32, 5: 69}
"""What a chain of plain fours makes."""


def answers(attack, more_links, turns):
    links = next(links for links, garbage in GARBAGE_OF_LINKS.items() if garbage == attack)
    return len(turns[-1].links) >= links + more_links


_IDEAS = {
    **{idea.__name__: idea for idea in (vertical, horizontal, ell, stairs, ghost, mawashi, key)},
    **{idea.__name__: idea for idea in (hold, tail, together, flat, apart, edges, strays, halves)},
    "doubles": doubles,
    "sandwich": fillings,
    "zabuton": partial(fold, ZABUTON),
    "gtr": partial(fold, GTR),
    "fron": partial(fold, FRON),
    "avalanche_112": partial(avalanche, [1, 1, 2]),
    "avalanche_013": partial(avalanche, [1, 3]),
}


def uses_its_idea(puzzle, turns):
    if puzzle.attack:
        return answers(puzzle.attack, ("offset", "counter").index(puzzle.idea), turns)
    return bool(_IDEAS[puzzle.idea](turns))
