import random

import pytest

from popout import LimitError, Rules
from popout.connect_n import Adviser, board, search

import oracle
from support import reference

CELLS = reference("connect_n_counts")


def size(row):
    return row["rows"], row["cols"], row["connect"]


@pytest.mark.parametrize("row", CELLS, ids=lambda row: str(size(row)))
def test_every_cell(row):
    start = board(*size(row))
    advice = Adviser("b").advise(start)
    assert (advice.value, advice.move) == (row["value"], row["move"])
    assert (advice.table.states, advice.table.prunings) == (row["part_b_states"], row["part_b_prunings"])
    if row["part_a_states"]:
        table = search(start, "a")
        assert (table.value, table.move, table.states) == (row["value"], row["move"], row["part_a_states"])


@pytest.mark.parametrize(("part", "depth"), [("a", None), ("b", None), ("sound", None), ("c", 4)])
@pytest.mark.parametrize(
    "start", [board(3, 4, 3), board(4, 4, 4, [1, 0, 2, 3, 1]), board(1, 5, 2), board(3, 3, 4)]
)
def test_the_readable_and_compiled_searches_fill_the_same_table(start, part, depth):
    one, two = (search(start, part, depth, engine=engine) for engine in ("readable", "compiled"))
    assert one == two
    assert list(one.entries()) == list(two.entries())


def test_the_engines_agree_on_a_board_of_64_bits():
    one, two = (search(board(7, 8, 4, [7] * 7), "c", 3, engine=engine) for engine in ("readable", "compiled"))
    assert list(one.entries()) == list(two.entries())


def test_part_a_agrees_with_the_oracle():
    rules = Rules(3, 4, 3, pops=False)
    truth = oracle.solution(rules)
    balls = {state: sum(map(len, state)) for state in truth}
    expected = [
        (-1) ** balls[s] * sign * (120_000 // (balls[s] + plies or 1)) for s, (sign, plies) in truth.items()
    ]
    assert sorted(value for _, value, _ in search(board(3, 4, 3), "a").entries()) == sorted(expected)


def test_the_flaw():
    truth, written = search(board(4, 5, 3), "a"), search(board(4, 5, 3), "b")
    assert sum(value != truth.get(state)[0] for state, value, _ in written.entries()) == 883
    trusting, checking = Adviser(as_written=True), Adviser()
    for played in range(6):
        position = board(4, 4, 4, [1, 0, 2, 3, 1][:played])
        flawed, checked = trusting.advise(position), checking.advise(position)
    assert (flawed.value, flawed.move, flawed.correction) == (0, 0, None)
    assert (checked.value, checked.move) == (-10_000, 1)
    assert "sound search" in checked.correction


@pytest.mark.parametrize("start", [board(4, 4, 4), board(4, 5, 3), board(3, 4, 3)])
def test_checked_part_b_gives_part_a_s_values_and_moves(start):
    truth, adviser, dice = search(start, "a"), Adviser(), random.Random(1)
    for _ in range(15):
        position = start
        while not position.outcome:
            advice = adviser.advise(position)
            assert (advice.value, advice.move) == truth.get(position)
            position = position.play(dice.choice(position.legal_moves))


def test_part_c_stays_below_a_win_and_finds_one():
    assert abs(search(board(20, 20, 20, range(20)), "c", 1).value) < 10_000
    assert search(board(6, 7, 4, [3, 3, 2, 2]), "c", 6).value == 10_000 * 42 // 7


@pytest.mark.parametrize("engine", ["readable", "compiled"])
@pytest.mark.parametrize(("limit", "word"), [({"budget": 5_000}, "work"), ({"megabytes": 1}, "memory")])
def test_too_big_a_board_stops_and_suggests_part_c(engine, limit, word):
    with pytest.raises(LimitError, match=f"limit on {word}.*Part C"):
        search(board(6, 7, 4), "a", engine=engine, **limit)
