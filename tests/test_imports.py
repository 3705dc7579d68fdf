"""Who may import what."""

import ast
import importlib
import importlib.util
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

SOURCE = ROOT / "src"
OUTSIDERS = sorted(
    [
        *ROOT.glob("examples/**/*.py"),
        *SOURCE.glob("trickrules/cli/**/*.py"),
        *SOURCE.glob("trickrules/games/**/*.py"),
    ]
)
# The command writes its score sheets as the library writes records.
SHARED_PLUMBING = ("trickrules.cli", "trickrules._files", "write_whole")


def nodes(path):
    return list(ast.walk(ast.parse(path.read_text("utf-8"))))


def module_of(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


def is_module(name):
    try:
        return importlib.util.find_spec(name) is not None
    except ModuleNotFoundError:
        return False


def library_names(path):
    """Each module and name of the library that a file imports, or reaches through a module."""
    modules = {"tr": "trickrules", "trickrules": "trickrules"}
    for node in nodes(path):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "trickrules":
            for alias in node.names:
                if is_module(inner := f"{node.module}.{alias.name}"):
                    modules[alias.asname or alias.name] = inner
                else:
                    yield node.module, alias.name
    for node in nodes(path):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            yield modules[node.value.id], node.attr


@pytest.mark.parametrize("path", OUTSIDERS, ids=lambda path: str(path.relative_to(ROOT)))
def test_games_plug_ins_and_front_ends_use_public_names_only(path):
    parts = module_of(path).split(".") if SOURCE in path.parents else ["", ""]
    home = ".".join(parts[: 3 if parts[1] == "games" else 2])
    private = [
        (module, name)
        for module, name in library_names(path)
        if not f"{module}.".startswith(f"{home}.")
        and name not in getattr(importlib.import_module(module), "__all__", ())
        and (home, module, name) != SHARED_PLUMBING
    ]
    own = {getattr(node, "name", None) for node in nodes(path)}
    own |= {
        n.attr
        for n in nodes(path)
        if isinstance(getattr(n, "ctx", None), ast.Store) and hasattr(n, "attr")
    }
    private += [
        node.attr
        for node in nodes(path)
        if isinstance(node, ast.Attribute)
        and node.attr.startswith("_")
        and not node.attr.endswith("__")
        and node.attr not in own
    ]
    assert private == []


@pytest.mark.parametrize("files", ["games/**/*.py", "tricks/*.py", "svg/*.py view.py"])
def test_files_do_not_import_each_other_in_a_circle_even_for_types(files):
    paths = [path for each in files.split() for path in SOURCE.glob(f"trickrules/{each}")]
    imports = {module_of(path): {module for module, _ in library_names(path)} for path in paths}
    assert set(TopologicalSorter(imports).static_order()) >= set(imports)
