"""A copy of the package with nothing compiled yet, as a class would meet it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support import POPOUT, ROOT

SEARCH = [*POPOUT, "solve", "1", "--rows", "3", "--cols", "3", "--connect", "3", "--json"]


@pytest.fixture
def package():
    return shutil.copytree(ROOT / "popout", Path("popout"), ignore=shutil.ignore_patterns("__pycache__"))


def answer(process):
    printed, complaints = process.communicate()
    assert (process.returncode, complaints) == (0, b"")
    return json.loads(printed) | {"seconds": None}


def start(**variables):
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | variables
    return subprocess.Popen(SEARCH, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_two_processes_compile_at_once_and_leave_a_cache_that_works(package):
    first, second = map(answer, [start(), start()])
    cache = {path: path.stat().st_mtime_ns for path in package.rglob("*.nbc")}
    assert cache
    assert first == second == answer(start())
    assert cache == {path: path.stat().st_mtime_ns for path in package.rglob("*.nbc")}


@pytest.mark.skipif(os.name == "nt", reason="Windows does not take its cache folder from the environment.")
def test_it_runs_with_nowhere_to_keep_a_cache(package):
    # A file in each folder's place stops root too, which permissions would not.
    for path in [Path("home"), *(source.parent / "__pycache__" for source in package.rglob("__init__.py"))]:
        path.touch()
    home = str(Path("home").resolve())
    assert answer(start(HOME=home, XDG_CACHE_HOME=home))["result"]
    assert not list(Path().rglob("*.nbc"))
