"""One whole deal in Firefox, with its motion on. It is driven by its own WebDriver BiDi."""

import json
import shutil
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

import trickrules as tr
from tests.web.pages import HURRY, OUT_OF_SIGHT

TABLES = {"firefox": tr.new_game("pickle", players=2, target=1, seed=7).apply("bid 4 H")}

# The spot at which to click on something, once the page has it.
SPOT = """(selector) => new Promise((done) => (function look() {
    const shape = document.querySelector(selector)?.getBoundingClientRect();
    if (shape) done({ x: Math.ceil(shape.left) + 6, y: Math.ceil(shape.top) + 20 });
    else new MutationObserver((_, watch) => (watch.disconnect(), look()))
        .observe(document, { subtree: true, childList: true, attributes: true });
})())"""


class Firefox:
    def __init__(self, connection):
        self.connection, self.ids, self.errors = connection, count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = {"context": self.call("browsingContext.getTree")["contexts"][0]["context"]}

    def call(self, method, **params):
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (reply := json.loads(self.connection.recv(timeout=120)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def run(self, function, argument):
        script = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)})))()"
        done = self.call("script.evaluate", expression=script, target=self.tab, awaitPromise=True)
        return json.loads(done["result"]["value"])

    def click(self, selector):
        steps = [{"type": "pointerMove", **self.run(SPOT, selector)}]
        steps += [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.call("input.performActions", actions=[mouse], **self.tab)
        self.call("input.releaseActions", **self.tab)  # Or two quick clicks are a double click.


@pytest.fixture
def firefox(tmp_path, unavailable):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        unavailable("firefox is not on PATH")
    # With no names to look up, it asks no other host for updates and the like.
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [path, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None, max_size=None) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()


def test_a_deal_is_played_to_its_end(server, firefox):
    game, phone = TABLES["firefox"], {"width": 360, "height": 640}
    firefox.call("script.addPreloadScript", functionDeclaration=f"() => {HURRY}")
    firefox.call("browsingContext.setViewport", viewport=phone, **firefox.tab)
    address = f"{server.url}?language=en#firefox-0"
    firefox.call("browsingContext.navigate", url=address, wait="complete", **firefox.tab)
    firefox.click("#moves [value=pass]")
    game = game.apply("pass")
    while not game.is_over:
        action = game.legal_actions[0]
        firefox.run(SPOT, f'[data-version="{game.step}"]')
        if game.turn == 0:
            assert firefox.run(OUT_OF_SIGHT, ".trump, .plate, #prompt") == []
            firefox.click(f'.hand [data-card="{action.card}"]')
        else:
            server.move("firefox-1", action)
        game = game.apply(action)
    firefox.run(SPOT, "#win h2")
    banner = firefox.run("(selector) => document.querySelector(selector).textContent", "#win h2")
    assert banner == ("You win!" if game.winners == (0,) else "Bo wins!")
    assert server.game("firefox-0") == game and firefox.errors == []
