"""Every code block of the README and the manual is run, a page at a time."""

import doctest
import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module

import pytest

import trickrules as tr
from tests.support import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
TUTORIAL = ROOT / "docs/modelling"  # Its pages build on each other, so test_tutorial.py runs them.
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def blocks(page):
    return re.findall(r'(?ms)^```(\w*)(?: title="[^"]*")?\n(.*?)^```$', page.read_text("utf-8"))


def run_pycon(code, names):
    test = doctest.DocTestParser().get_doctest(code, names, "page", None, 0)
    result = doctest.DocTestRunner().run(test, clear_globs=False)
    assert result.attempted and not result.failed
    names.update(test.globs)


def run_python(code, names):
    exec(code, names)
    for name in re.findall(r"(?m)^def (test_\w+)", code):
        names[name]()


def run_console(code, names):
    """Commands run with nothing to read, and must print the lines shown after them."""
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", code):
        program, *args = shlex.split(command)
        assert program in ("python", "trickrules")
        args = [str(ROOT / arg) if arg.startswith("examples/") else arg for arg in args]
        done = subprocess.run(
            [sys.executable, *(["-m", program] if program == "trickrules" else []), *args],
            input="",
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONUTF8": "1"},
        )
        assert done.returncode == 0, done.stderr
        assert not shown or done.stdout == shown


def run_json(code, names):
    assert tr.dumps(tr.loads(code)) == code


def check_toml(code, names):
    """An excerpt from a catalogue must be a part of a real one."""
    catalogues = [path.read_text("utf-8") for path in ROOT.glob("src/**/words/en.toml")]
    assert any(set(code.splitlines()) <= set(text.splitlines()) for text in catalogues)


def check_sh(code, names):
    """Commands that install or serve cannot run inside the tests, so check what they name."""
    for target in re.findall(r"make (\w+)", code):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text()
    for extras in re.findall(r'"\.\[(.*?)\]"', code):
        assert set(extras.split(",")) <= set(PROJECT["project"]["optional-dependencies"])
    assert set(re.findall(r"--group (\w+) -", code)) <= set(PROJECT["dependency-groups"])
    assert all((ROOT / path).exists() for path in re.findall(r"examples/\S+", code))


def check_ts(code, names):
    """Check what it takes from the schema. tests/examples/test_typescript.py compiles it."""
    defined = json.loads((ROOT / "src/trickrules/schema.json").read_text("utf-8"))["$defs"]
    [imported] = re.findall(r"import type \{ (.*) \}", code)
    assert set(imported.split(", ")) <= set(defined)
    assert set(re.findall(r'case "(\w+)"', code)) <= {
        each.get("properties", {}).get("type", {}).get("const") for each in defined.values()
    }


def run_included(path, section):
    source = (ROOT / path).read_text("utf-8")
    assert not section or (f"[start:{section}]" in source and f"[end:{section}]" in source)
    if path.endswith(".toml"):
        assert tomllib.loads(source)
    elif "/src/" in path:
        import_module(path.split("/src/")[1].removesuffix(".py").replace("/", "."))
    else:
        runpy.run_path(str(ROOT / path))


RUNNERS = {
    "pycon": run_pycon,
    "python": run_python,
    "console": run_console,
    "json": run_json,
    "sh": check_sh,
    "toml": check_toml,
    "ts": check_ts,
}


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page) and page.parent != TUTORIAL],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_the_code_on_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, code in blocks(page):
        if included := re.fullmatch(r'--8<-- "([^:]+):?(\w*)"\n', code):
            run_included(*included.groups())
        elif language not in ("text", "js"):  # Diagrams, and the block that is run below.
            RUNNERS[language](code, names)


def test_the_javascript_shuffle_gives_the_librarys_decks(unavailable):
    if not shutil.which("node"):
        unavailable("node is not on PATH")
    [code] = [code for page in PAGES for language, code in blocks(page) if language == "js"]
    seed = 2**256 - 1
    code += f'console.log(deck(pack, "{seed}", 1).join(" "));'
    code += f'console.log(reshuffle(["AS", "2C", "AS", "TD", "RJ"], "{seed}", 3).join(" "));'
    printed = subprocess.check_output(["node", "-e", code], text=True).splitlines()
    games = (
        tr.new_game("highlow-cross", seed=7),
        tr.new_game("highlow-cross", seed=seed).apply("pile 1"),
    )
    pile = tr.Decks(tr.PACK_54, seed, ()).reshuffle("AS 2C AS TD RJ", 3)
    assert [*map(tr.parse_cards, printed)] == [*(game.state.deck for game in games), pile]


def test_the_tutorial_installs_what_there_is():
    [code] = [code for language, code in blocks(TUTORIAL / "state.md") if language == "sh"]
    check_sh(code, {})


@pytest.mark.parametrize("page", sorted(ROOT.glob("*.md")), ids=lambda page: page.name)
def test_links_outside_the_manual_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_the_description_for_pypi_stands_alone():
    text = (ROOT / PROJECT["project"]["readme"]).read_text("utf-8")
    assert not re.search(r"\]\(|\]:|<img|<a |not on PyPI", text)
    assert all(f"trickrules[{x}]" in text for x in PROJECT["project"]["optional-dependencies"])
