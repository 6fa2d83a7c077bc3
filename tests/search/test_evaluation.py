"""The heuristic, against a count made cell by cell from its description in the manual."""

from itertools import product

from hypothesis import given, settings

from popout.search import heuristic

from support import any_rules, games


def points(position, me, you):
    rules = position.rules
    owners = {
        cell: position.owner(*cell) for cell in product(range(1, rules.rows + 1), range(1, rules.cols + 1))
    }
    places = [
        [(row + up * n, column + right * n) for n in range(rules.connect)]
        for row, column in owners
        for up, right in ((1, 0), (0, 1), (1, 1), (-1, 1))
    ]

    def gaps(blocker):
        free = (place for place in places if all(owners.get(cell, blocker) != blocker for cell in place))
        return [[cell for cell in place if not owners[cell]] for place in free]

    def on_my_rows(cell):
        return not rules.pops and cell[0] % 2 == (me == "first")

    def threats(blocker):
        return {empty[0] for empty in gaps(blocker) if len(empty) == 1}

    score = sum({3: 1, 2: 3, 1: 6}[len(e)] + 4 * all(map(on_my_rows, e)) for e in gaps(you) if len(e) <= 3)
    stops = [cell for cell in threats(me) if not rules.pops and not on_my_rows(cell)]
    for row, column in threats(you):
        if row > 1 and not owners[row - 1, column] and not any(c == column and r < row for r, c in stops):
            score += 8 + 24 * on_my_rows((row, column))
    return score


@settings(max_examples=300)
@given(games(any_rules(side=7)))
def test_the_heuristic_is_as_described(game):
    position = game.position
    me, you = ("first", "second") if position.turn == "first" else ("second", "first")
    assert heuristic(position) == points(position, me, you) - points(position, you, me)
