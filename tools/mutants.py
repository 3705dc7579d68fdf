"""Mutation testing: put one small fault at a time into the rules, and see if a property fails.

    make mutants                                   # Every file in TARGETS.
    make mutants ONLY="tricks/duties.py pickle"    # Those whose paths hold one of these.

Cosmic Ray makes the mutants. It rewrites a file's text, so it reaches constants, decorated classes
and cached functions. Its own runner starts Python afresh for each mutant, which is slow. This one
forks instead, so it needs Linux or macOS, and it tries first the tests that killed lately.

All happens in a copy under `mutants/`. Verdicts are kept there, so a second run tries only the
survivors and the files that have changed. To begin again, delete that folder.
"""

import ast
import contextlib
import gc
import hashlib
import importlib
import json
import os
import re
import resource
import shutil
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import attrs
import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names
from hypothesis import find, strategies

ROOT = Path(__file__).parent.parent
COPY = ROOT / "mutants"
VERDICTS = COPY / "verdicts.json"

# Each file of properties, and the files in the package that it is to guard. The games come last.
TARGETS = {
    "test_trick_layer.py": [
        "tricks/duties.py",
        "tricks/ranking.py",
        "tricks/card_play.py",
        "tricks/tally.py",
    ],
    "test_pickle.py": ["games/pickle/rules.py", "games/pickle/ranking.py"],
    "test_highlow_cross.py": ["games/highlow_cross/rules.py", "games/highlow_cross/formula.py"],
}

# Cosmic Ray would swap each operator for every other. These are the slips that a person makes.
OPERATORS = re.compile(
    r"""
    AddNot | NumberReplacer | ZeroIterationForLoop | Replace(True|False|And|Or|Break|Continue)With.*
    | ReplaceUnaryOperator_(Delete_(Not|USub)|UAdd_USub)
    | ReplaceBinaryOperator_(Add_Sub|Sub_Add|Mul_Add|FloorDiv_Mul|Mod_FloorDiv|Pow_Mul)
    | ReplaceBinaryOperator_(BitOr_BitAnd|BitAnd_BitOr)
    | ReplaceComparisonOperator_(Eq_(NotEq|GtE|LtE)|NotEq_Eq|Is_IsNot|IsNot_Is)
    | ReplaceComparisonOperator_(Lt_(LtE|Gt)|LtE_(Lt|Eq)|Gt_(GtE|Lt)|GtE_(Gt|Eq))
    """,
    re.VERBOSE,
)
MOST_MEMORY = 2 * 2**30

Place = tuple[int, int]


def without_rules(source: str) -> Iterator[tuple[Place, Place]]:
    """Where no rule is written: types, decorators, how attrs makes a field, and errors' words."""
    lines = source.splitlines()

    def place(line: int, offset: int) -> Place:  # `ast` counts bytes, and Cosmic Ray characters.
        return line, len(lines[line - 1].encode()[:offset].decode())

    for node in ast.walk(ast.parse(source)):
        parts = [getattr(node, "annotation", None), getattr(node, "returns", None)]
        parts += getattr(node, "decorator_list", [])
        match node:
            case (
                ast.Raise()
                | ast.AnnAssign(annotation=ast.Name("TypeAlias"))
                | ast.If(test=ast.Name("TYPE_CHECKING"))
                | ast.keyword("kw_only" | "repr" | "eq" | "hash" | "init" | "maxsize" | "strict")
            ):
                parts.append(node)
        for part in filter(None, parts):
            yield place(part.lineno, part.col_offset), place(part.end_lineno, part.end_col_offset)


@attrs.frozen(order=True)
class Mutant:
    """One of Cosmic Ray's operators, at one of the places where it applies."""

    place: Place
    operator: str
    occurrence: int

    def applied_to(self, source: str) -> str:
        return str(mutate_code(source, get_operator(self.operator)(), self.occurrence))


def mutants_of(source: str) -> Iterator[Mutant]:
    nodes, skipped = [*ast_nodes(get_ast(source))], [*without_rules(source)]
    for name in operator_names():
        if OPERATORS.fullmatch(name.removeprefix("core/")):
            operator = get_operator(name)()
            places = [start for node in nodes for start, _ in operator.mutation_positions(node)]
            for occurrence, place in enumerate(places):
                if not any(start <= place < end for start, end in skipped):
                    yield Mutant(place, name, occurrence)


@attrs.frozen(eq=False)
class KillersFirst:
    """A pytest plug-in that runs the likeliest tests first, and writes down the one that fails."""

    killers: list[str]
    pipe: int

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """The latest killers, then one case of every property, a second one, and so on."""
        recency = {name: number for number, name in enumerate(self.killers, start=1)}
        cases, keys = Counter[str](), {}
        for item in Random(0).sample(items, len(items)):
            cases[name := item.name.partition("[")[0]] += 1
            keys[item] = -recency.get(item.nodeid, 0), cases[name]
        items.sort(key=keys.__getitem__)

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        if call.excinfo:
            os.write(self.pipe, item.nodeid.encode())
            os._exit(1)


def killer_of(tests: str, killers: list[str], seconds: int) -> str | None:
    """Run a file of properties on the copy as it stands. What failed, or `None` if nothing did."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
            with contextlib.suppress(ValueError):  # macOS has no such limit.
                resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            options = "-p hypothesis.extra.pytestplugin -p no:cacheprovider --assert=plain --tb=no"
            arguments = [f"tests/properties/{tests}", "--hypothesis-profile=mutants"]
            os._exit(pytest.main([*options.split(), *arguments], [KillersFirst(killers, writing)]))
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        failed = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status in (-signal.SIGXCPU, -signal.SIGKILL):
        return "the time limit"
    return (failed or "loading the tests") if status else None


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def write(path: Path, source: str) -> None:
    """Python would trust its compiled file if the source had the same size and second."""
    path.write_text(source, encoding="utf-8")
    for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
        compiled.unlink()


def try_mutants(name: str, tests: str, seconds: int, verdicts: dict[str, str | None]) -> None:
    """Print a file's survivors and its score."""
    path = COPY / "src" / "trickrules" / name
    source = path.read_text(encoding="utf-8")
    mutants, digest = sorted(mutants_of(source)), hashlib.sha256(source.encode()).hexdigest()[:8]
    killed = 0
    for mutant in mutants:
        key = f"{name} {digest} line {mutant.place[0]} {mutant.operator} {mutant.occurrence}"
        if not verdicts.get(key):
            write(path, mutated := mutant.applied_to(source))
            verdicts.pop(key, None)
            verdicts[key] = killer_of(tests, [*filter(None, verdicts.values())], seconds)
            VERDICTS.write_text(json.dumps(verdicts, indent=0), encoding="utf-8")
        if verdicts[key]:
            killed += 1
        else:
            line = mutated.splitlines()[mutant.place[0] - 1].strip()
            print(f"  survived  {name}:{mutant.place[0]}  {line}", flush=True)
    write(path, source)
    print(f"{name}: {killed} of {len(mutants)} killed, after {cpu_seconds():.0f} s", flush=True)


def main(only: list[str]) -> None:
    for folder in ("src", "tests"):
        shutil.rmtree(COPY / folder, ignore_errors=True)
        shutil.copytree(ROOT / folder, COPY / folder)
    shutil.copy(ROOT / "pyproject.toml", COPY)
    os.chdir(COPY)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.path.insert(0, str(COPY / "src"))
    sys.dont_write_bytecode, sys.pycache_prefix = False, None
    gc.disable()  # It would only slow the forks, which end soon.

    verdicts = json.loads(VERDICTS.read_text(encoding="utf-8")) if VERDICTS.exists() else {}
    for tests, names in TARGETS.items():
        if chosen := [name for name in names if not only or any(part in name for part in only)]:
            # Spare each fork what is slow and has no mutant in it, and Hypothesis' first run.
            if names[0].startswith("games/"):
                importlib.import_module("trickrules.testing")
            find(strategies.integers(), bool)
            start = cpu_seconds()
            if failed := killer_of(tests, [], seconds=600):
                sys.exit(f"With no mutant, {tests} already fails at: {failed}")
            seconds = round(2 * (cpu_seconds() - start)) + 2
            for name in chosen:
                try_mutants(name, tests, seconds, verdicts)


if __name__ == "__main__":
    main(sys.argv[1:])
