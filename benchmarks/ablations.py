"""What each of the 6×7 solver's optimisations buys: it times copies of the package that each lack one."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from timing import keep_to_one_core

PACKAGE = Path(__file__).parent.parent / "popout"

# Each entry is a file, a piece of its source, and what switches that off.
WITHOUT = {
    "nothing": ("_without_pops", "", ""),
    "a large table (1 MB in place of 256)": (
        "_solve",
        "megabytes: int = limits.SOLVER_MEGABYTES,\n    length",
        "megabytes: int = 1,\n    length",
    ),
    "ordering by threats": ("_without_pops", "200 * bits.count(useful) + 50 * lasting", "0"),
    "the follow-up (parity) bound": (
        "_without_pops",
        "if bits.has_line(mine | reachable",
        "if 1 or (mine | reachable",
    ),
    "looking children up first": ("_without_pops", "_LOOK_AHEAD_REACH = 8", "_LOOK_AHEAD_REACH = 99"),
    "the table's cache-sized part": ("_table", "_NEAR_REACH = 16", "_NEAR_REACH = -999"),
    "prefetching": ("_without_pops", "prefetch(locate(", "int(locate("),
    "mirror symmetry": ("_without_pops", "if empty > run.mirrored", "if False"),
}

MEASURE = """
import sys, pathlib, popout, timing
cases = timing.pons_positions(pathlib.Path(sys.argv[1]), "begin-medium", 50) + [("44444", None)]
timing.pons_score("4455")
answers = [(timing.pons_score(moves), score) for moves, score in cases]
assert all(score in (found, None) for (found, _), score in answers)
print(sum(stats.nodes for (_, stats), _ in answers), sum(stats.seconds for (_, stats), _ in answers))
"""


@click.command()
@click.argument("pons", type=click.Path(exists=True, file_okay=False, resolve_path=True))
def main(pons: str) -> None:
    """Solve 50 of Pons's begin-medium positions, and one symmetric opening, with each copy in turn."""
    keep_to_one_core()
    totals = {name: [] for name in WITHOUT}
    with tempfile.TemporaryDirectory() as scratch:
        for name, (module, old, new) in WITHOUT.items():
            copy = shutil.copytree(
                PACKAGE, Path(scratch, name, "popout"), ignore=shutil.ignore_patterns("__py*")
            )
            source = (file := copy / "solver" / f"{module}.py").read_text("utf-8")
            assert old in source, f"The source no longer has {old!r}."
            file.write_text(source.replace(old, new), "utf-8")
        for name in [*WITHOUT] * 3:
            env = os.environ | {"PYTHONPATH": str(Path(scratch, name))}
            printed = subprocess.check_output(
                [sys.executable, "-c", MEASURE, pons], cwd=Path(__file__).parent, env=env
            )
            totals[name].append([float(word) for word in printed.split()])
    nodes, seconds = min(totals["nothing"])
    click.echo(f"With everything: {nodes:,.0f} nodes in {seconds:.2f} s, at the best of three runs")
    for name, runs in list(totals.items())[1:]:
        more_nodes, more_time = min(runs)[0] / nodes, min(runs)[1] / seconds
        click.echo(f"Without {name}: {more_nodes:.2f} times the nodes, {more_time:.2f} times the time")


if __name__ == "__main__":
    main()
