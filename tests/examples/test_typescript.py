"""The guide's commands make types from the schema, and its client compiles and draws a scene."""

import json
import re
import shlex
import subprocess
import sys
from shutil import which

import trickrules as tr
from tests.support import ROOT


def block(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    [code] = re.findall(rf"(?ms)^```{language}\b.*?\n(.*?)^```$", text)
    return code


def test_the_client_compiles_strictly_and_draws_a_scene(tmp_path, unavailable):
    if not which("npx"):
        unavailable("npx is not on PATH")
    client = block("guides/front-end.md", "ts")
    assert not re.search(r"\bany\b", client)
    # An `any` or `unknown` in the types would let the wrong line through, which is an error too.
    wrong = "// @ts-expect-error\nconst wrong = (scene: Scene): number => scene.cards.TD.label;\n"
    (tmp_path / "client.ts").write_text(client + wrong + block("reference/json.md", "ts"), "utf-8")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    commands = block("guides/front-end.md", "sh").replace("python", shlex.quote(sys.executable))
    subprocess.run(["sh", "-ec", commands], cwd=tmp_path, check=True)

    game = tr.new_game("euchre", seed=3)
    scene = tr.to_data(tr.Table(game, names=["Ann", "Bo", "Cy", "Di"]).scene(1))
    script = (
        f'import {{ draw }} from "./client.js"; console.log(draw({json.dumps(scene)}).join("|"))'
    )
    (tmp_path / "main.js").write_text(script)
    drawn = subprocess.check_output(["node", "main.js"], cwd=tmp_path, encoding="utf-8")
    assert {"▸ Bo: 0 pts", "Your hand: K♠ J♠ J♣ J♦ 9♦", "[♠] [♠ alone]"} <= {
        *drawn.strip().split("|")
    }
