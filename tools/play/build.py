"""Build the manual's table: the page of `trickrules web`, with a worker in place of the server.

MkDocs runs this as a hook. Pyodide, which is Python for browsers, is fetched from npm once.
"""

import json
import re
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

PYODIDE = "314.0.8"
HERE = Path(__file__).parent
ROOT = HERE.parent.parent
PAGE = ROOT / "src/trickrules/web/static"
PACKAGES = ("attrs", "markdown-it-py", "mdurl")  # All are pure Python.
RULE_BOOKS = ("whist", "pickle_house_rule", "ladder")  # In `examples/`, for the editor.
# Some hosts serve `.mjs` as a type that browsers refuse to run, so those two are renamed.
RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}


def on_files(files: Any, config: Any) -> None:
    """Hold the places of the two pages, so that MkDocs can check the links to them."""
    from mkdocs.structure.files import File  # The tests build the table without MkDocs.

    for page in ("play/index.html", "play/edit.html"):
        files.append(File.generated(config, page, content=""))


def on_page_markdown(markdown: str, page: Any, **_: object) -> str:
    """A page of rules is named `GAME.md` or `GAME-ja.md`. It gets a link to that game's table."""
    if not (found := re.fullmatch(r"rules/(.+?)(-ja)?\.md", page.file.src_uri)):
        return markdown
    words, language = (
        ("ボットと対戦する", "&language=ja") if found[2] else ("Play against bots", "")
    )
    link = f"[{words}](../play/index.html?game={found[1]}{language}){{ .md-button }}"
    path = markdown.split('"')[1]  # The page only includes the game's own file.
    title, _break, rest = (ROOT / path).read_text("utf-8").partition("\n")
    return f"{title}\n\n{link}\n{rest}"


def on_post_build(config: Mapping[str, Any]) -> None:
    build(Path(config["site_dir"]) / "play")


def build(folder: Path) -> None:
    """Our files go over the page's own, so that ours is the `server.js` that it imports."""
    shutil.copytree(PAGE, folder, dirs_exist_ok=True)
    shutil.copytree(HERE / "static", folder, dirs_exist_ok=True)
    for ours in (HERE / "static/words").iterdir():
        words = _json(PAGE / "words" / ours.name) | _json(ours)
        (folder / "words" / ours.name).write_text(json.dumps(words), "utf-8")
    more = '<link rel="stylesheet" href="site.css">\n<script type="module" src="site.js"></script>'
    page = (PAGE / "index.html").read_text("utf-8").replace("\n\n<header>", f"\n{more}\n\n<header>")
    (folder / "index.html").write_text(page, "utf-8")
    books = {name: (ROOT / f"examples/{name}.py").read_text("utf-8") for name in RULE_BOOKS}
    (folder / "rule-books.json").write_text(json.dumps(books), "utf-8")

    (python := folder / "python").mkdir(exist_ok=True)
    with tarfile.open(_pyodide()) as package:
        for theirs, name in RUNTIME.items():
            file = package.extractfile(f"package/{theirs}")
            assert file
            (python / name).write_bytes(file.read())
    shutil.copy(HERE / "NOTICE.txt", python)
    with zipfile.ZipFile(python / "library.zip", "w", zipfile.ZIP_DEFLATED) as library:
        for name, path in _library():
            if path.is_file() and "__pycache__" not in path.parts:
                library.writestr(name, path.read_bytes())
    large = [*python.glob("*.zip"), *python.glob("*.wasm")]
    (python / "size.json").write_text(json.dumps(sum(path.stat().st_size for path in large)))


def _json(path: Path) -> dict[str, str]:
    return dict(json.loads(path.read_bytes()))


def _pyodide() -> Path:
    cached = ROOT / f".cache/pyodide-{PYODIDE}.tgz"
    if not cached.exists():
        if not (npm := shutil.which("npm")):
            raise SystemExit(
                "The manual's table needs Pyodide from npm. Install Node.js, with npm."
            )
        cached.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=cached.parent) as draft:
            subprocess.run([npm, "pack", "--silent", f"pyodide@{PYODIDE}"], cwd=draft, check=True)
            Path(draft, cached.name).replace(cached)
    return cached


def _library() -> Iterator[tuple[str, Path]]:
    """Each file that Python needs there, and the licences, by its name in the archive."""
    yield "host.py", HERE / "host.py"
    yield "LICENSE", ROOT / "LICENSE"
    for path in sorted((ROOT / "src/trickrules").rglob("*")):
        yield path.relative_to(ROOT / "src").as_posix(), path
    for package in PACKAGES:
        for file in metadata.files(package) or ():
            if ".." not in file.parts and file.name not in ("RECORD", "direct_url.json"):
                yield file.as_posix(), Path(str(file.locate()))
