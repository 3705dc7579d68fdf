"""Have a release write one of everything that users store, and note what it makes of each.

From this project's root, with RELEASE a checkout of 0.3.0 and FOLDER one that is not there:

    make -C RELEASE .venv/.test
    RELEASE/.venv/bin/python -m tests.released.record RELEASE FOLDER

FOLDER comes out as `data/0.3.0/` is, apart from random tokens and times. Only a release may be
recorded, never the code under test, so the internal names here are those of 0.3.0.
"""

import asyncio
import json
import runpy
import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp

from playwright.sync_api import sync_playwright

import trickrules as tr
from tests.released import episodes
from tests.released.games import ShortSpades, opened, play_on, resumed, run_score
from tests.web.support import Server
from trickrules.games.hearts import Hearts
from trickrules.games.spades import Spades
from trickrules.web.tables import Lobby

NAMES = ["Zoë", None, '花子 "{0}"', None, "Bo"]
# A nil that takes 2, opposite a bid of 4 that takes 3. One trick is left, which seat 1 wins.
FAILED_NIL = {
    "hands": ["2H", "AH", "3H", "4H"],
    "calls": "bid 4, bid 4, bid 4, bid nil",
    "tricks_won": [2, 3, 3, 4],
    "leader": 1,
}
POSITIONS = {
    "bridge": {
        "hands": ["AJ.K..", "..432.", "2.2..A", "KQ.A.."],
        "calls": "7NT P P X XX P P P",
        "dealer": 2,
        "tricks_won": [5, 0, 5, 0],
        "leader": 2,
    },
    "euchre": {"hands": ["", "JH JD", "", ""], "turned_up": "9H", "calls": "pass"},
    "pickle": {
        "hands": ["AH 2C 3C", "KH QH AC", "2D 3D 4D", "RJ 5S 6S"],
        "calls": "bid 6 H, pass, pass, pass",
        "tricks_won": [1, 4, 1, 1],
        "leader": 1,
        "scores": [120, 270, 0, 5],
    },
    "schnapsen": {
        "hands": ["TD JD AH QS KS", "JC QC KC TH AS"],
        "turned_up": "JH",
        "stock": "AD",
        "taken": ["TC AC", "QD KD"],
        "bonus": [20, 0],
        "leader": 0,
    },
    "skat": {
        "hands": ["7D JS", "AD JH", "8D KD"],
        "calls": "pass, pass, bid 18, take, discard TC, discard AC, game H",
        "tricks_won": [2, 4, 2],
        "points": [20, 40, 20],
        "played": ["", "JC", ""],
        "leader": 1,
    },
    "hearts": {"hands": ["QS AH", "", "2C", ""]},
    "napoleon": {"hands": ["AS", "", "JS JC", "", ""]},
    "oh-hell": {"hands": ["AS", "", "", ""]},
    "tarot": {"hands": ["KS KH", "", "", ""]},
}
SHEETS = {
    "pickle": (["pickle", "--names", "Zoë, Bo, 花子", "--totals", "20 20 0"], "Zoë\n5 H\n6 2 2\n"),
    "pickle-two": (["pickle", "--names", "Ann, Bo", "--jump-bids"], "Bo\n6 S\n5 5\n"),
    "highlow-cross": (["highlow-cross", "--names", "Ann, Bo"], "8H\n9H 3C 5D KS\n2C 2D 4S AH\n"),
}


def write_by_line(path, data):
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    path.write_text(f"{{\n{lines}\n}}\n", "utf-8")


def into_second_deal(game):
    while not game.score_sheet():
        game = play_on(game, 1)
    return play_on(game, 9)


def seated(game):
    """A table at which a move has been taken back, so that its version is not its step."""
    players = game.rules.players
    table = tr.Table(game, names=NAMES[:players], bots=range(1, players, 2))
    table = table.apply(game.legal_actions[0], version=table.version)
    return table.undo(may_unsee=True) if game.turn in table.people else table


def with_a_failed_nil(rules):
    """The second deal, after a first whose score depends on `nil_helps_partner`."""
    for seed in range(20):
        ends = []
        for each in (rules, Spades(nil_helps_partner=not rules.nil_helps_partner)):
            game = tr.Game.new(each, seed=seed)
            for call in ("bid nil", "bid 3", "bid 4", "bid 3"):
                game = game.apply(call)
            ends.append(into_second_deal(game))
        if ends[0].scores != ends[1].scores:
            return ends[0]
    raise LookupError("No seed gives such a deal.")


def games():
    for name in tr.available_games():
        yield name, into_second_deal(tr.new_game(name, seed=2**127 + 3))
        yield f"{name}-table", seated(play_on(tr.new_game(name, seed=3), 6))
    for name, facts in POSITIONS.items():
        yield f"{name}-position", play_on(tr.set_up(tr.find_rules(name)(), seed=3, **facts), 2)
    yield (
        "skat-position-table",
        seated(tr.set_up(tr.find_rules("skat")(), seed=3, **POSITIONS["skat"])),
    )
    yield "pickle-decks", play_on(tr.new_game("pickle", seed=3, decks=[tr.PACK_54[::-1]]), 50)
    house = Hearts(diamond_jack_bonus=True, queen_breaks_hearts=True, points_on_first_trick=True)
    yield "hearts-options", into_second_deal(tr.Game.new(house, seed=3))
    for name, rules in {
        "spades-nil-default": Spades(),
        "spades-nil-helps": Spades(nil_helps_partner=True, losing_score=None),
        "spades-nil-does-not-help": Spades(nil_helps_partner=False),
        "short-spades-nil": ShortSpades(),
    }.items():
        yield name, with_a_failed_nil(rules)
        yield f"{name}-table", seated(with_a_failed_nil(rules))
        yield f"{name}-position", tr.set_up(rules, seed=3, **FAILED_NIL)


def record_records(folder):
    folder.mkdir()
    for name, game in games():
        tr.save(game, path := folder / f"{name}.json")
        rules = ShortSpades if name.startswith("short-spades") else None
        yield path.name, opened(tr.load_table(path, rules=rules))


def record_sheets(folder):
    folder.mkdir()
    for name, (arguments, typed) in SHEETS.items():
        run_score(*arguments, "--save", path := folder / f"{name}.json", typed=typed)
        assert json.loads(path.read_bytes())["deals"]
        yield path.name, resumed(path)


def record_tables(folder):
    lobby = Lobby(folder)
    for name, level, game in [
        ("spades", "hard", with_a_failed_nil(Spades())),
        ("tarot", "easy", into_second_deal(tr.new_game("tarot", seed=4))),
        ("euchre", "medium", play_on(tr.new_game("euchre", seed=4, target=1))),
    ]:
        table = lobby.open(name, {}, ["Zoë", "Bo", "花子", None], level)
        table.now = tr.Table(game, names=table.now.names, bots=table.now.bots)
        tr.save(table.now, table.path)
    asyncio.run(lobby.offer_rematch(table, 1))
    for table in Lobby(folder).tables:
        seats = {"tokens": table.tokens, "level": table.level, "opened": opened(table.now)}
        yield table.path.name, seats | {"rematch": table.rematch and table.rematch.tokens}


def record_manual(release):
    """Each table that the manual's Python gives its page to store, and a move at it."""
    host = runpy.run_path(str(release / "tools/play/host.py"))
    for game, level in [
        (with_a_failed_nil(Spades()), "easy"),
        (tr.new_game("skat", seed=5), "hard"),
    ]:
        names = ["Ann" if seat == game.turn else None for seat in range(game.rules.players)]
        table = tr.Table(game, names=names, bots=[n for n, name in enumerate(names) if not name])
        move = str(game.legal_actions[0])
        after = opened(table.apply(move))
        yield (
            host["_stored"](table, level),
            {"move": move, "version": table.version, "after": after},
        )


def record_browser(tables, browser):
    """The storage of a browser that has sat at each table of the release's own server."""
    server = Server(mkdtemp())
    shutil.copytree(tables, server.folder, dirs_exist_ok=True)
    server.start()
    try:
        page = browser.new_page()
        for number, seats in enumerate(sorted(tables.glob("*.seats"))):
            token, *_ = json.loads(seats.read_bytes())["tokens"]
            page.goto(f"{server.url}?{number}#{token}")
            page.wait_for_selector(".plate")
        return page.evaluate("({...localStorage})")
    finally:
        server.kill()


def record_editor(release, stored, browser):
    """The storage of the manual's pages. Their scripts need no Python to keep a text or a table."""
    source = (release / "examples/whist.py").read_text("utf-8")

    def serve(route):
        name = route.request.url.removeprefix("http://localhost/").partition("?")[0]
        files = [
            release / each / name for each in ("tools/play/static", "src/trickrules/web/static")
        ]
        found = [file for file in files if file.is_file()]
        route.fulfill(path=found[0]) if found else route.fulfill(json={"whist": source})

    page = browser.new_page()
    page.route("**/*", serve)
    page.goto("http://localhost/edit.html")
    page.wait_for_function("source.value !== ''")
    page.fill("#source", "# Zoë's Whist\n" + source.replace(">= 5", ">= 3"))
    tokens = page.evaluate("async (all) => all.map((await import('./tables.js')).add)", stored)
    return page.evaluate("({...localStorage})"), [f"card-table/{token}" for token in tokens]


def main(release, folder):
    folder.mkdir()
    files = {
        "records": dict(record_records(folder / "records")),
        "score": dict(record_sheets(folder / "sheets")),
        "tables": dict(record_tables(folder / "tables")),
    }
    stored, moves = zip(*record_manual(release), strict=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        files["browser-storage"] = record_browser(folder / "tables", browser)
        files["manual-storage"], keys = record_editor(release, list(stored), browser)
    files["manual"] = dict(zip(keys, moves, strict=True))
    names = episodes.ENVIRONMENTS["0.3.0"]
    files["rl"] = {name: episodes.describe(episodes.make("0.3.0", name)) for name in names}
    for name, data in files.items():
        write_by_line(folder / f"{name}.json", data)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
