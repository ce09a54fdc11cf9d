import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared_engine import load_rules
from shared_engine.games.puyo.field import COLUMNS, ROWS, VISIBLE_ROWS, Cell, Field, Puyo
from shared_engine.games.puyo.notation import format_rows, parse_field, parse_rows
from shared_engine.games.puyo.scoring import link_score
from tests.support import DATA


def popped(text):
    return [link.popped for link in parse_field(text).resolve()]


def final(text):
    return format_rows(parse_field(text).resolve()[-1].after)


def test_every_reference_field_resolves_as_other_engines_resolve_it():
    vectors = [json.loads(line) for line in (DATA / "chains.jsonl").read_text().splitlines()]
    assert len(vectors) == 315
    for vector in vectors:
        field = parse_rows(vector["field"])
        links = field.resolve()
        assert [link_score(link, load_rules()) for link in links] == vector["link_scores"]
        assert format_rows(links[-1].after if links else field) == vector["final"]


@pytest.mark.parametrize(
    "shape",
    ["RRRR..", "R...../R...../R...../R.....", "RR..../RR....", ".R..../RRR...", "R...../RRR..."],
)
def test_four_connected_pop(shape):
    assert popped(shape) == [4]


@pytest.mark.parametrize("shape", ["RRR...", "...R../RRRG..", "RR.RR.", "RRGG.."])
def test_three_or_a_diagonal_do_not(shape):
    assert popped(shape) == []


def test_groups_do_not_wrap_round_the_walls():
    assert popped("RR..RR") == []


def test_garbage_never_connects():
    assert popped("######/######") == []


def test_a_pop_takes_touching_garbage_only():
    assert final("#...../#...#./RRRR##") == ["#...##"]


def test_a_puyo_in_the_hidden_row_joins_no_group():
    assert popped("R...../" * 4 + "#...../" * 9) == []


def test_a_puyo_in_the_hidden_row_pops_only_once_it_falls_into_view():
    assert popped("R...../" * 4 + "#...../" * 8 + "BBBB..") == [4, 4]


def test_garbage_in_the_hidden_row_outlasts_a_pop_beneath_it():
    assert final("#...../" + "R...../" * 4 + "G...../B...../" * 4)[0] == "#....."


def test_a_link_knows_its_longest_drop():
    (link,) = parse_field("G...../R...../R...../RB..../RR....").resolve()
    assert link.drop == 4


def plain_chain(columns):
    """The same rules, cell by cell."""
    sizes = []
    while True:
        cells = {
            (x, y): puyo
            for x, column in enumerate(columns)
            for y, puyo in enumerate(column[:VISIBLE_ROWS])
        }

        def around(x, y):
            return {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}

        groups = set()
        for start, puyo in cells.items():
            group, edge = set(), {start}
            while edge:
                group |= edge
                edge = {n for at in edge for n in around(*at) if cells.get(n) is puyo} - group
            if puyo is not Puyo.GARBAGE and len(group) >= 4:
                groups.add(frozenset(group))
        if not groups:
            return sizes, columns
        gone = set().union(*groups)
        gone |= {n for at in gone for n in around(*at) if cells.get(n) is Puyo.GARBAGE}
        sizes.append(sorted(map(len, groups)))
        columns = [
            [puyo for y, puyo in enumerate(column) if (x, y) not in gone]
            for x, column in enumerate(columns)
        ]


def field_of(columns):
    return Field().with_cells(
        Cell(x, row, puyo) for x, column in enumerate(columns) for row, puyo in enumerate(column, 1)
    )


@given(
    st.lists(
        st.lists(st.sampled_from(Puyo), min_size=6, max_size=ROWS),
        min_size=COLUMNS,
        max_size=COLUMNS,
    )
)
def test_bit_planes_agree_with_a_plain_flood_fill(columns):
    field = field_of(columns)
    links = field.resolve()
    sizes, left = plain_chain(columns)
    assert [sorted(link.groups) for link in links] == sizes
    assert (links[-1].after if links else field) == field_of(left)
