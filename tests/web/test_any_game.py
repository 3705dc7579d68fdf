"""Every built-in game, and plug-ins that the page has never seen, played in Chromium."""

import json
import re
from contextlib import ExitStack
from random import Random

import pytest
from playwright.sync_api import expect

import trickrules as tr
from tests.sketches.crazy_eights import CrazyEights
from tests.sketches.dummy_whist import DummyWhist
from tests.sketches.pinochle import Pinochle
from tests.support import play
from tests.web.pages import at_step, button, click_card
from tests.web.support import NAMES, receive, version_in
from trickrules.tricks import Call

EUCHRE = "9H TH JH QH KH AH 9S TS JS QS KS AS 9D TD JD QD KD AD 9C TC JC"
SCHNAPSEN = "JC AH QC TH KC KH AS QH TS JH AC"


def new(name, deck=(), **options):
    return tr.new_game(name, seed=0, decks=[deck], **options)


# For each game: the seat in the browser, and what that seat and the others do first.
MATCHES = {
    "bridge": (new("bridge", boards=1), 0, "bid 3 S, double, redouble, pass, pass, pass"),
    "euchre": (new("euchre", EUCHRE, target=1), 0, "pass, pass, pass, trump C alone"),
    "hearts": (new("hearts", "2C 3C", target=1), 0, "pass 2C"),
    "schnapsen": (new("schnapsen", SCHNAPSEN, target=1), 1, "exchange, close, marry C"),
    "spades": (new("spades", target=1), 0, "bid 13, bid 1, bid nil, bid nil"),
    "skat": (new("skat", deals=1), 2, "bid 264, pass, pass, take"),
    "napoleon": (new("napoleon", deals=1), 1, "bid 20 S, pass, pass, pass, pass, call RJ"),
    "tarot": (new("tarot", deals=1), 1, "garde, pass, pass, pass"),
    "pickle": (new("pickle", players=2, target=1), 1, "bid 10 NT"),
    "solo": (new("highlow-cross", players=1, rounds=2), 0, "pile 5"),
    "oh-hell": (new("oh-hell", players=3, hand_sizes=[2, 1]), 1, "bid 2"),
    "no-trick": (tr.Game.new(CrazyEights(), seed=1), 0, ""),
    "own-dummy": (tr.Game.new(DummyWhist(deals=1), seed=1), 0, ""),
    "melds": (tr.Game.new(Pinochle(target=1), seed=1), 1, "trump H"),
}
# These are played to the end, and the others for a trick or two after their openings.
WHOLE = ("schnapsen", "solo", "oh-hell", "no-trick")
TABLES = {f"match-{name}": game for name, (game, _, _) in MATCHES.items()}

# Once the page shows a step: what it offers, and where to click for one of those. Bids come a size
# at a time, so each size is opened, and last the one that is wanted.
OFFERED = """([step, wanted]) => {
    if (document.getElementById("table").dataset.version !== step) return false;
    const now = () => [...document.querySelectorAll(".hand [aria-disabled=false], #moves button")];
    const find = () => now().find(({ value }) => value === wanted);
    const sizes = [...document.querySelectorAll(".sizes input")];
    const offered = sizes.flatMap((size) => (size.click(), now())).concat(now());
    sizes.some((size) => (size.click(), find()));
    const { left = 0, top = 0 } = find()?.getBoundingClientRect() ?? {};
    return [offered.map(({ value }) => value), left + 6, top + 20];
}"""


@pytest.mark.parametrize("name", MATCHES)
def test_the_page_offers_just_the_legal_moves_and_makes_them(server, visit, name):
    (game, seat, opening), rng = MATCHES[name], Random(0)
    planned = [*play(game, opening).actions] if opening else []
    stop = None if name in WHOLE else len(planned) + 14
    page = visit(f"#match-{name}-{seat}")
    with ExitStack() as stack:
        others = [n for n in range(game.rules.players) if n != seat]
        sockets = {n: stack.enter_context(server.connect(f"match-{name}-{n}")) for n in others}
        while not game.is_over and (stop is None or game.step < stop):
            if game.step in [row.step for row in game.score_sheet()]:
                button(page, "Go on").click()
            action = planned.pop(0) if planned else rng.choice(game.legal_actions)
            if game.turn == seat and (count := tr.Table(game).scene(seat).to_choose):
                game = lay_down(page, game, action, count, rng)
                continue
            if game.turn == seat:
                choose(page, str(game.step), face_of(action), {*map(face_of, game.legal_actions)})
            else:
                while version_in(receive(sockets[game.turn])) < game.step:
                    pass
                sockets[game.turn].send(json.dumps({"action": str(action), "version": game.step}))
            game = game.apply(action)
    at_step(page, game.step)
    winners = [NAMES[each] for each in game.winners] if game.is_over else []
    assert sorted(page.locator(".won .name").all_inner_texts()) == winners
    assert server.game(f"match-{name}-{seat}", type(game.rules)) == game
    assert not re.search("undefined|null|NaN|false", page.locator("#table").inner_text())


def choose(page, step, wanted, legal):
    """Click a card or button, having checked that the page offers the legal ones and no others."""
    offered, *spot = page.wait_for_function(OFFERED, arg=[step, wanted]).json_value()
    assert set(offered) == legal
    page.mouse.click(*spot)


def lay_down(page, game, action, count, rng):
    """Choose all the cards of a pass or discard, and confirm them."""
    at_step(page, game.step)
    for _ in range(count):
        click_card(page, action.card)
        game = game.apply(action)
        action = rng.choice(game.legal_actions)
    button(page, f"Confirm {count} of {count}").click()
    return game


def face_of(action):
    return str(action if isinstance(action, Call) else getattr(action, "card", None) or action)


def test_names_stay_text_and_a_bot_takes_its_turn(server, visit):
    token, _ = server.open(
        "oh-hell", ["<img src=x>$&{name}", None, None], players=3, hand_sizes=[1]
    )
    page = visit(f"#{token}")
    at_step(page, 2)
    page.locator("#moves button").first.click()
    expect(page.locator("#log")).to_contain_text("<img src=x>$&{name} bids")
    expect(page.locator(".ours .name")).to_have_text("<img src=x>$&{name}")
    assert page.locator("img").count() == 0
