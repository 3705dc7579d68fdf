"""The table in Chromium: what a newcomer must be able to see and do."""

import json
import re

import pytest
from playwright.sync_api import expect

import trickrules as tr
from tests.support import play, play_randomly
from tests.web.pages import SIZES, at_step, button, cards, click_card, out_of_sight, resize
from tests.web.support import NAMES, receive


def new(name, **options):
    return tr.new_game(name, seed=7, **options)


PARTNERS = play(new("pickle", partners=True), "bid 4 H, pass, pass, pass")
FIVE = play(new("pickle", players=5), "bid 3 S, pass, pass, pass, pass")
MULTI = new("highlow-cross", players=4, cards_each=8)
BRIDGE = play(new("bridge"), "bid 4 S, pass, pass, pass")
# Seat 0 holds the 3 of clubs, and the centre will be the 9 of spades.
CROSS = new("highlow-cross", decks=["3C KD 5H QS 9S"])
SIGHTS = {
    "bidding": new("pickle", partners=True),
    "five": play_randomly(FIVE, 9),
    "five-scored": play_randomly(FIVE, 50),
    "eight-scored": new("highlow-cross", players=8).apply("pile 5"),
    "multi": MULTI,
    "multi-scored": MULTI.apply("pile 5"),
    "dummy": play_randomly(BRIDGE, 1),
    "euchre": new("euchre"),
    "second-round": play(new("euchre"), "pass, pass, pass, pass"),
    "auction": play(new("bridge"), "1C, 1D, 1H, X, XX, 1S, pass, pass"),
    "skat": new("skat"),
    "skat-games": play(new("skat"), "bid 18, pass, pass, hand"),
    "adjutant": play(new("napoleon"), "bid 13 H, pass, pass, pass, pass"),
    "chien": play(new("tarot"), "garde, pass, pass, pass"),
    "spades": new("spades"),
    "passed": play_randomly(new("hearts"), 14),
    "declaring": new("schnapsen", decks=["JC AH QC TH KC KH AS QH TS JH AC"]),
    "seven": play_randomly(new("oh-hell", players=7), 13),
}
TABLES = SIGHTS | {
    "partners": play_randomly(PARTNERS, 15),
    "last-card": play_randomly(PARTNERS, 39),
    "late": play_randomly(PARTNERS, 50),
    "cross": CROSS,
    "rounds": MULTI,
    "keys": new("pickle", players=2),
    "early": play(new("pickle", players=3), "bid 4 H, pass, pass"),
    "stalled": new("pickle", players=2),
    "dropped": PARTNERS,
    "hearts": new("hearts"),
    "oh-hell": new("oh-hell", players=3),
    "rematch": play_randomly(new("pickle", partners=True, target=1)),
}


@pytest.mark.parametrize("name", SIGHTS)
def test_every_rank_name_and_button_is_in_sight_without_scrolling(visit, name):
    language = "ja" if name in ("bidding", "multi-scored") else "en"
    page = visit(f"language={language}#{name}-{SIGHTS[name].turn}")
    page.wait_for_selector("#moves button, .hand [aria-disabled=false]")
    for width, height in SIZES:
        resize(page, width, height)
        parts = "#screen .card b, #felt .middle > .card, .plate, #moves button, .sizes label"
        assert out_of_sight(page, f"{parts}, #prompt:not(:empty)") == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        fits = "all => all.every((card) => card.scrollHeight <= card.clientHeight)"
        assert page.locator("#felt .card").evaluate_all(fits)


def test_partners_see_their_side_the_trump_the_contract_and_the_target(visit):
    page, won = visit("#partners-0"), TABLES["partners"].view(0).details.tricks_won
    expect(page.locator(".plate.ours")).to_have_text(
        [re.compile("Annyou"), re.compile("Cypartner")]
    )
    facts = ["Game ends at 300", "Trump ♥", f"Bo and Di: {won[1] + won[3]} taken, 4 needed"]
    expect(page.locator(".fact")).to_have_text(facts)


def test_a_deal_ends_on_its_own_table_and_its_result_stays_until_i_go_on(server, visit):
    game = TABLES["last-card"]
    page, after = visit(f"#last-card-{game.turn}"), game.apply(game.legal_actions[0])
    click_card(page, game.legal_actions[0].card)
    expect(page.locator("#result")).to_contain_text("The contract, 4♥ by Bo, is made")
    server.move(f"last-card-{after.turn}", "bid 2 S")
    assert cards(page, "#felt") == list(map(str, after.view(0).recap[0].cards))
    assert cards(page, "#hands") == []
    expect(page.locator("#status")).to_contain_text("Deal 1. Contract: 4♥")
    expect(page.locator(".fact").nth(2)).to_have_text("Bo and Di: 4 taken, 4 needed")
    assert out_of_sight(page, "#result p") == []
    button(page, "Go on").click()
    at_step(page, after.step + 1)
    assert len(cards(page, "#hands")) == 10


def test_a_latecomer_gets_the_sheet_the_last_trick_and_this_deals_log(visit):
    page, game = visit("#late-None", size=SIZES[2]), TABLES["late"]
    at_step(page, game.step)
    expect(page.locator("#sheet thead th")).to_have_text(["Ann and Cy", "Bo and Di"])
    expect(page.locator("#sheet tbody td")).to_have_text(["1", "0", "20", "Total", "0", "20"])
    [trick] = game.view(None).recap
    assert cards(page, "#last-trick") == list(map(str, trick.cards))
    expect(page.locator("#last-trick small")).to_have_text([NAMES[n] for n in trick.played_by])
    log = page.locator("#log p").all_inner_texts()
    assert "Deal 2: Bo deals." in log and sum(" plays " in line for line in log) == 1 + 6
    assert f"{NAMES[trick.played_by[0]]} plays {trick.cards[0].label}." in log
    assert not re.search(r"\b[2-9TJQKA] ?[CDHS]\b|\b[RB]J\b|[Ss]eat", " ".join(log))


def test_a_reconnection_leaves_no_gap_in_the_log(server, visit):
    page, game = visit("#dropped-0"), play_randomly(PARTNERS, 6)
    at_step(page, PARTNERS.step)
    page.evaluate("line.onmessage = null")
    for later in game.history()[PARTNERS.step + 1 :]:
        server.move(f"dropped-{later.previous.turn}", later.actions[-1])
    page.evaluate("line.close()")
    at_step(page, game.step)
    told = [tr.say(event, names=NAMES, rules=game.rules) for event in tr.Table(game).log(0)]
    assert page.locator("#log p").all_inner_texts() == told


def test_a_newcomer_to_the_cross_is_told_the_aim_the_rules_and_why_they_scored(visit):
    page = visit("#cross-0")
    expect(page.locator("#facts")).to_contain_text("The centre is 1 to 5 cards")
    button(page, "Rules").click()
    expect(page.get_by_role("heading", name="The score", exact=True)).to_be_visible()
    button(page, "Close").click()
    button(page, "Lay 1 card in the centre").dblclick(delay=80)
    own = page.locator("#result .own").last
    expect(own).to_have_text("Ann, low: -(card 3 + centre 9) = -12.")
    expect(page.locator('[data-card="3C"] .label')).to_have_text("-12")
    expect(page.locator(".centre > b")).to_have_text("= 9")
    expect(page.locator("#status")).to_have_text("Round 1: the result.")
    assert sorted(cards(page, "#felt")) == ["3C", "5H", "9S", "KD", "QS"]
    # However narrow the line, the sign stays on it with the start of its sum.
    assert own.evaluate("""(line) => Array.from({ length: 200 }, (_, more) => {
        line.style.width = `${90 + more}px`;
        const [minus, range] = [line.querySelector("span"), new Range()];
        range.setStart(minus.firstChild, 0);
        range.setEnd(minus.nextSibling, 1);
        return new Set([...range.getClientRects()].map(({ top }) => top)).size;
    }).every((lines) => lines === 1)""")


def test_rounds_that_others_play_wait_for_me_and_the_sheet_leads_back(server, visit):
    page = visit("#rounds-3")
    at_step(page, 0)
    for seat in range(3):
        server.move(f"rounds-{seat}", f"pile {seat + 1}")
    for number in (1, 2, 3):
        expect(page.locator("#status")).to_have_text(f"Round {number}: the result.")
        button(page, "Go on").click()
    at_step(page, 3)
    button(page, "Look back at 2").click()
    expect(page.locator(".centre [data-card]")).to_have_count(2)
    assert out_of_sight(page, "#moves button") == []
    button(page, "Back to the game").click()
    expect(page.locator("#prompt")).to_contain_text("Your turn")


def test_space_scrolls_and_the_arrows_and_enter_move(server, visit):
    page = visit("#keys-1")
    at_step(page, 0)
    page.keyboard.press("Space")
    page.wait_for_function("() => scrollY > 0")
    assert server.game("keys-1").step == 0
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    at_step(page, 1)
    assert str(server.game("keys-1").actions[0]) == "bid 4 C"


def test_the_reason_for_a_refused_click_outlasts_the_others_moves_until_my_turn(server, visit):
    page, game = visit("#early-0"), TABLES["early"]
    click_card(page, game.view(0).zone("hand", 0).cards[0])
    for reason in ("That was too early: wait for your turn.", ""):
        server.move(f"early-{game.turn}", game.legal_actions[0])
        game = game.apply(game.legal_actions[0])
        at_step(page, game.step)
        expect(page.locator("#reason")).to_have_text(reason)
    [first, *_] = {*game.view(0).zone("hand", 0).cards} - {each.card for each in game.legal_actions}
    click_card(page, first)
    expect(page.locator("#reason")).to_contain_text("You must follow clubs")
    click_card(page, game.legal_actions[0].card)
    expect(page.locator("#reason")).to_be_empty()


def test_a_move_on_a_stalled_connection_is_flagged_and_then_gets_through(server, visit):
    page = visit("#stalled-1")
    at_step(page, 0)
    page.evaluate("() => { line.send = () => {}; }")
    button(page, "Pass").click()
    page.evaluate("alarms[2000]()")
    expect(page.locator("#connection")).to_contain_text("The server is not answering")
    page.evaluate("alarms[8000]()")
    at_step(page, 1)
    expect(page.locator("#connection")).to_be_empty()
    assert list(map(str, server.game("stalled-1").actions)) == ["pass"]


def test_hearts_says_whom_to_pass_to_and_then_what_i_passed_and_got(server, visit):
    page, game = visit("#hearts-0"), TABLES["hearts"]
    expect(page.locator("#prompt")).to_have_text("Your turn: choose 3 cards to pass to Bo.")
    while game.view(0).details.phase == "passing":
        server.move(f"hearts-{game.turn}", game.legal_actions[0])
        game = game.apply(game.legal_actions[0])
    facts = game.view(0).details
    passed, got = (" ".join(c.label for c in each) for each in (facts.passed, facts.received))
    expect(page.locator("#facts")).to_contain_text(f"You passed {passed}You got {got}")
    assert page.locator(".hand .new").count() == 3


def test_a_card_that_dummy_may_not_play_says_why(visit):
    page = visit(f"#dummy-{SIGHTS['dummy'].turn}")
    expect(page.locator("#prompt")).to_have_text("Your turn: play from dummy.")
    click_card(page, SIGHTS["dummy"].view(None).zone("hand", 2).cards[0])
    expect(page.locator("#reason")).to_contain_text("from dummy's hand")


def test_oh_hell_asks_for_a_forecast_and_shows_bids_beside_names(server, visit):
    page = visit("#oh-hell-1")
    expect(page.locator("#prompt")).to_have_text("Your turn: how many tricks will you take?")
    assert cards(page, "#felt") == list(map(str, TABLES["oh-hell"].view(1).zone("trump").cards))
    button(page, "Bid 3").click()
    at_step(page, 1)
    server.move("oh-hell-2", "bid 0")
    server.move("oh-hell-0", "bid 5")
    plates = [re.compile(f"^{n}.*Bid {bid} · Tricks 0") for n, bid in (("Ann", 5), ("Bo", 3))]
    expect(page.locator(".plate")).to_contain_text(plates)


def test_the_end_names_the_winners_and_a_rematch_is_offered_to_the_others(server, visit):
    ann, bo = visit("#rematch-0"), visit("language=ja#rematch-1")
    winners = " and ".join(NAMES[n] for n in TABLES["rematch"].winners)
    expect(ann.locator("#prompt")).to_contain_text(f"The match is over. {winners} win.")
    button(ann, "Rematch").click()
    bo.get_by_role("button", name="Annが再戦を希望").click()
    expect(bo.locator("#prompt")).to_have_text("あなたの番です。ビッドしてください。")
    expect(ann.locator("#prompt")).to_have_text("Waiting for Bo…")
    assert not re.search(r"[A-Za-z]{4}", bo.locator("#table").inner_text())
    assert ann.url.split("#")[1] not in json.dumps(bo.received)
    with server.connect(bo.url.split("#")[1]) as connection:
        assert receive(connection)["scene"]["seat"] == 1
    ann.get_by_role("link", name="Lobby").click()
    expect(ann.locator("#links a")).to_have_text(["Ann", "Ann"])


def test_a_link_to_no_table_says_so(visit):
    expect(visit("#nowhere").locator("#connection")).to_have_text("This link leads to no table.")
