"""Pins the public API. `api.txt` may gain lines and arguments, but must never lose any."""

import dataclasses
import importlib
import inspect
import pkgutil
import re

import click

import popout
from popout.cli import _popout

from support import ROOT, python

MODULES = [popout] + [
    importlib.import_module(f"popout.{found.name}")
    for found in pkgutil.iter_modules(popout.__path__)
    if not found.name.startswith("_")
]
EXPORTS = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in MODULES
    for name in getattr(module, "__all__", [])
}


def members():
    for name, thing in EXPORTS.items():
        yield name, thing
        if inspect.isclass(thing) and not issubclass(thing, Exception):
            fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else []
            values = dict(inspect.getmembers(thing)) | dict.fromkeys(field.name for field in fields)
            yield from ((f"{name}.{part}", value) for part, value in values.items() if part[0] != "_")


def arguments(thing):
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return f" < {thing.__base__.__name__}"
    if not callable(thing) or getattr(thing, "_is_protocol", False):
        return ""
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(thing).parameters.values()]
    return str(inspect.Signature(bare)).replace(repr(popout.Rules()), "Rules()")


def flags():
    for name, command in _popout.commands.items():
        for flag in command.params:
            choices = "|".join(flag.type.choices) if isinstance(flag.type, click.Choice) else ""
            yield " ".join(["popout", name, *flag.opts, *flag.secondary_opts, choices]).strip()


def listing():
    return sorted([*(name + arguments(thing) for name, thing in members()), *flags()])


def test_the_api_is_as_pinned():
    assert listing() == (ROOT / "tests" / "api.txt").read_text("utf-8").splitlines()


def test_every_public_name_has_a_docstring():
    named = [(name, thing) for name, thing in members() if callable(thing) or isinstance(thing, property)]
    assert len(named) > len(EXPORTS)
    assert [name for name, thing in named if not inspect.getdoc(thing)] == []


def test_the_manual_lists_exactly_the_public_names_and_flags():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    rows = re.findall(r"^\| `(popout[.\w]*)` \| (.*?) \|", page, re.MULTILINE)
    assert {f"{module}.{name}" for module, names in rows for name in re.findall(r"\w+", names)} == set(
        EXPORTS
    )
    assert set(re.findall(r"--\w[\w-]*", " ".join(flags()))) == set(re.findall(r"--\w[\w-]*", page)) - {
        "--help"
    }


def test_importing_loads_nothing_heavy():
    heavy = "{'numba', 'numpy', 'pandas', 'matplotlib'}"
    assert python(f"import sys, popout, popout.cli; print({heavy} & set(sys.modules))") == "set()"
