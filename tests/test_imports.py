"""Who may import what."""

import ast
import importlib
import importlib.util
import re
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

SOURCE = ROOT / "src"
OUTSIDERS = sorted(
    [
        *ROOT.glob("examples/**/*.py"),
        *SOURCE.glob("trickrules/cli/**/*.py"),
        *SOURCE.glob("trickrules/games/**/*.py"),
        *SOURCE.glob("trickrules/web/**/*.py"),
    ]
)
PACKAGES = sorted(path.parent for path in SOURCE.glob("trickrules/**/__init__.py"))
FROM_PETTINGZOO = {"_was_dead_step", "_accumulate_rewards"}  # What it gives its subclasses.
# The command writes its score sheets as the library writes records. It also shares `game_files`
# with the web server, whose workers must run the same files.
SHARED_PLUMBING = {
    ("trickrules.cli", "trickrules._support.files", "write_whole"),
    ("trickrules.cli", "trickrules._support.notation", "unclear"),
    ("trickrules.cli", "trickrules._support.notation", "read_word"),
    ("trickrules.cli", "trickrules.core.rules", "sides_of"),
    ("trickrules.cli", "trickrules.loading.registry", "name_clash"),
    ("trickrules.cli", "trickrules._support.text", "printable"),
    ("trickrules.cli", "trickrules.web.server", "serve"),
    ("trickrules.web", "trickrules._support.files", "write_whole"),
}
SHARED_MODULES = {
    ("trickrules.cli", "trickrules._support.strict_json"),
    ("trickrules.cli", "trickrules.loading.game_files"),
    ("trickrules.web", "trickrules.loading.game_files"),
}


@cache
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
        and (home, module, name) not in SHARED_PLUMBING
        and (home, module) not in SHARED_MODULES
    ]
    private += private_attributes(path) - own_names([path])
    assert private == []


def own_names(paths):
    """The names that some files define, and the attributes that they set."""
    every = [node for path in paths for node in nodes(path)]
    stored = [node for node in every if isinstance(getattr(node, "ctx", None), ast.Store)]
    names = {getattr(node, "name", None) for node in every}
    return names | {getattr(node, "attr", None) or getattr(node, "id", None) for node in stored}


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def private_attributes(path):
    attributes = (node.attr for node in nodes(path) if isinstance(node, ast.Attribute))
    return set(filter(is_private, attributes))


@pytest.mark.parametrize("folder", PACKAGES, ids=lambda folder: str(folder.relative_to(SOURCE)))
def test_no_package_reads_the_private_names_of_another(folder):
    paths = [*folder.glob("*.py")]
    home, own = set(map(module_of, paths)), own_names(paths) | FROM_PETTINGZOO
    for path in paths:
        imported = {name for module, name in library_names(path) if module not in home}
        assert (path.name, *filter(is_private, imported)) == (path.name,)
        assert (path.name, *private_attributes(path) - own) == (path.name,)


def test_nothing_is_built_round_its_constructor():
    for path in SOURCE.glob("trickrules/**/*.py"):
        assert not re.search(r"\b(exec|eval)\(|__new__|__class__ =", path.read_text("utf-8")), path


@pytest.mark.parametrize("files", ["games/**/*.py", "tricks/*.py", "svg/*.py", "_engine/*.py"])
def test_files_do_not_import_each_other_in_a_circle_even_for_types(files):
    paths = SOURCE.glob(f"trickrules/{files}")
    imports = {module_of(path): {module for module, _ in library_names(path)} for path in paths}
    assert set(TopologicalSorter(imports).static_order()) >= set(imports)
