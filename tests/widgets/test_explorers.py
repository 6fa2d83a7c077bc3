from pathlib import Path

import pandas as pd

from popout import Game, alpha_beta
from popout.match import puzzle
from popout.search import ORDERS
from popout.widgets import ConnectN, Play, Puzzles, SweepExplorer, TreeExplorer

from clicking import click, control, enter, words
from support import counts


def test_stepping_through_a_tree():
    panel = TreeExplorer("2 3", 2)
    click(panel, "◀ Back", "Step", "Step", "◀ Back")
    assert panel.tree.explain(1) in words(panel)
    click(panel, "Next pruning")
    assert "1 Prunings in MIN-VALUE" in words(panel)
    click(panel, "End", "Next pruning")
    assert "2 Maximum depth 23 Nodes generated 0 Prunings in MAX-VALUE 2 Prunings in MIN-VALUE" in words(
        panel
    )
    assert "No pruning comes after" in words(panel)
    enter(panel, "Order", "best guess first")
    assert "15 Nodes generated" in words(panel)


def test_play_runs_to_the_end():
    panel = TreeExplorer("", 1)
    enter(panel, "Play", True)
    assert "the search ends" in words(panel)
    assert not control(panel, "Play").value


def test_a_bad_position_or_too_big_a_tree_hides_the_old_one():
    panel = TreeExplorer("2 3", 2)
    enter(panel, "Depth", 9)
    assert "Nodes generated" not in words(panel)
    assert "Depth 4 fits" in words(panel)
    enter(panel, "Moves", "2 x")
    assert "Move 2: 'x' is not a move" in words(panel)
    enter(panel, "Depth", 2)
    assert "Nodes generated" not in words(panel)
    enter(panel, "Moves", "2 3")
    assert "Nodes generated" in words(panel)


def test_a_bad_position_hides_the_old_sweep():
    panel = SweepExplorer()
    panel.wait()
    assert "max_prunes" in words(panel)
    enter(panel, "Moves", "2 x")
    assert "max_prunes" not in words(panel)
    assert panel.statistics.empty


def test_a_tree_from_the_current_game_saves_without_replacing_a_file():
    game = Play(players="human-human")
    panel = TreeExplorer(game, 2)
    game.play(4)
    click(panel, "Take the game's position", "End", "Save as SVG", "Save as SVG", "Save as PNG")
    assert counts(panel.tree.found) == counts(alpha_beta(game.game, 2, ordering=ORDERS["left to right"]))
    assert sorted(path.name for path in Path().iterdir()) == ["tree-2.svg", "tree.png", "tree.svg"]


def test_the_sweep_follows_its_controls_and_exports():
    panel = SweepExplorer()
    control(panel, "Depths").value = (2, 3)
    enter(panel, "Moves", "2 3")
    click(panel, "Save as CSV")
    saved = pd.read_csv("searches.csv").set_index(["player", "depth"]).nodes
    assert len(saved) == 6
    assert saved["minimax", 3] == alpha_beta(Game.from_moves("2 3"), 3, pruning=False).stats.nodes
    enter(panel, "By", "level")
    assert panel.statistics.player.tolist() == ["level 1", "level 2", "level 3"]
    assert f"{panel.statistics.nodes[2]:,}" in words(panel)


def test_an_endless_sweep_can_be_stopped():
    panel = SweepExplorer()
    control(panel, "Depths").value = (20, 20)
    click(panel, "Stop")
    assert panel.statistics.empty


def test_a_puzzle_is_played_on_the_board():
    task, panel = puzzle(seed=1), Puzzles(seed=1)
    panel.wait()
    assert str(task) in words(panel)
    assert str(task.move) == "1"
    click(panel, "Drop in column 2")
    assert "2 does not win: it is a loss" in words(panel)
    click(panel, "Drop in column 1", "Pop 1")
    assert "Solved" in words(panel)
    click(panel, "Next puzzle")
    assert "Puzzle 2." in words(panel)


def test_connect_n_plays_every_part():
    panel = ConnectN()
    panel.wait()
    click(panel, "Drop in column 1", "Drop in column 2", "Drop in column 1")
    assert "7115 states" in words(panel)
    assert "sound search gives value -10000 and move 1" in words(panel)
    enter(panel, "Part", "a")
    assert "161029 states" in words(panel)
    enter(panel, "Part", "c")
    enter(panel, "Starts", "second")
    assert "Computer chooses move" in words(panel)
    while "Your move" in words(panel):
        click(panel, f"Drop in column {panel._position.legal_moves[0].column - 1}")
    assert "The winner is MAX (computer)" in words(panel) or "The game is a tie" in words(panel)
