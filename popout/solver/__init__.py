"""Exact values: of whole small boards by retrograde analysis, and of single positions depth first."""

from popout.solver._solve import Census, census, solve_moves

__all__ = ["Census", "census", "solve_moves"]
