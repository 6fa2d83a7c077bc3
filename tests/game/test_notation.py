import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from popout import Game, IllegalMoveError, NotationError, Rules

from support import any_rules, games


@pytest.mark.parametrize(
    "text",
    [
        "2 3 1 p3",
        "231p3",
        "2,3;1,  P3,",
        "d2 Drop 3 drop1 POP 3",
        "1. 2 3 2. 1 p3",
        "1) 2\n2) 3\n3) 1\n4) p3\n",
        "start 2\t3\xa01 p3",
        "\uff12 3 1 p3",
    ],
)
def test_input_is_forgiving(text):
    assert str(Game.from_moves(text)) == "2 3 1 p3"


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("1 2 x", NotationError, "Move 3: 'x' is not a move"),
        ("1 0", NotationError, "Move 2: '0' is not a move"),
        ("1 p", NotationError, "Move 2"),
        ("1 -2", NotationError, "Move 2"),
        ("2. 3. 1.", NotationError, "ambiguous"),
        ("1 p1", IllegalMoveError, "Move 2: p1 is not legal here, because"),
    ],
)
def test_errors_name_the_move(text, error, message):
    with pytest.raises(error, match=message):
        Game.from_moves(text)


def test_a_wide_board_needs_spaces():
    assert str(Game.from_moves("12 1", Rules(4, 12))) == "12 1"
    with pytest.raises(NotationError, match="spaces"):
        Game.from_moves("123", Rules(4, 12))


@given(games(any_rules(20), unfinished=False))
def test_a_game_reads_back(game):
    assert Game.from_moves(str(game), game.rules).positions == game.positions


@settings(max_examples=500)
@given(st.text("0123456789pdropaw .,;)\n-²٣") | st.text())
def test_any_text_is_a_game_or_a_short_message(text):
    try:
        game = Game.from_moves(text)
    except (NotationError, IllegalMoveError) as error:
        message = str(error)
        assert message.isprintable()
        assert len(message) < 300
    else:
        assert Game.from_moves(str(game)).moves == game.moves
