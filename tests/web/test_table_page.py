"""The table in Chromium: what a newcomer must be able to see and do."""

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
    "multi-scored": MULTI.apply("pile 5"),
    "dummy": play_randomly(BRIDGE, 1),
    "second-round": play(new("euchre"), "pass, pass, pass, pass"),
    "auction": play(new("bridge"), "1C, 1D, 1H, X, XX, 1S, pass, pass"),
    "skat-play": play_randomly(play(new("skat"), "bid 18, pass, pass, hand"), 6),
    "skat-games": play(new("skat"), "bid 18, pass, pass, hand"),
    "adjutant": play(new("napoleon"), "bid 13 H, pass, pass, pass, pass"),
    "chien": play(new("tarot"), "garde, pass, pass, pass"),
    "spades": play_randomly(new("spades"), 11),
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
    "dog": play(new("tarot"), "garde, pass, pass"),
    "moving": play_randomly(PARTNERS, 3),
    "turning": CROSS,
    "rematch": play_randomly(new("pickle", partners=True, target=1)),
}


# The notes of plates that run on to another line without a space, and a title that is cut off.
BROKEN_WORDS = """() => [...document.querySelectorAll(".plate small *, #title")].filter((node) => {
    if (node.id) return node.scrollHeight > node.parentNode.clientHeight;
    const line = parseFloat(getComputedStyle(node).lineHeight);
    return node.offsetHeight > 1.6 * line && !/[ 、：]/.test(node.textContent);
}).map((node) => node.textContent)"""


@pytest.mark.parametrize("name", SIGHTS)
def test_every_rank_name_and_button_is_in_sight_without_scrolling(visit, name):
    language = "ja" if name in ("bidding", "multi-scored", "five", "skat-play") else "en"
    page = visit(f"language={language}#{name}-{SIGHTS[name].turn}")
    page.wait_for_selector("#moves button, .hand [aria-disabled=false]")
    for width, height in SIZES if name in ("five", "dummy", "multi-scored") else SIZES[1::2]:
        resize(page, width, height)
        parts = "#screen [data-card], .trump, .plate, #moves button, .sizes label"
        assert out_of_sight(page, f"{parts}, #prompt:not(:empty)") == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert page.evaluate(BROKEN_WORDS) == []


def test_partners_see_their_side_the_trump_the_contract_and_the_target(visit):
    page, game = visit("#partners-0"), TABLES["partners"]
    expect(page.locator(".plate.ours")).to_have_text(
        [re.compile("Cypartner"), re.compile("Annyou")]
    )
    expect(page.get_by_role("img", name="Trump: hearts")).to_have_text("♥Trump")
    expect(page.locator("#status strong")).to_have_text("4♥ by Bo")
    expect(page.locator(".fact")).to_have_text(
        [fact for fact in tr.Table(game, names=NAMES[:4]).scene(0).facts if fact != "Trump ♥"]
    )
    expect(page.locator(".to-act .name")).to_have_text(NAMES[game.turn])
    for seat in (1, 2, 3):
        backs = page.locator(f".seat[data-seat='{seat}'] .back")
        expect(backs).to_have_count(game.view(0).zone("hand", seat).count)


def test_a_hand_of_18_is_the_librarys_drawings_and_tarots_dog_stays_to_be_read(server, visit):
    page, game = visit("#dog-0"), TABLES["dog"]
    at_step(page, game.step)
    hand, dog = game.view(0).zone("hand", 0).cards, game.reveal().zone("stock").cards
    drawn = page.locator(".hand .card > i").evaluate_all(
        "all => all.map((each) => decodeURIComponent(getComputedStyle(each).backgroundImage))"
    )
    assert {*drawn} == {f'url("data:image/svg+xml,{tr.to_svg(card)}")' for card in hand}
    assert len(hand) == 18 and out_of_sight(page, ".hand .card") == []
    server.move("dog-0", "pass")
    expect(page.locator(".hub [data-card]")).to_have_count(6)
    taken = game.apply("pass")
    server.move("dog-1", taken.legal_actions[0])
    assert {*cards(page, ".hub")} == {*map(str, dog)} and out_of_sight(page, ".hub .card") == []
    page.evaluate("alarms[5400]()")
    at_step(page, taken.step + 1)


# Every animation is held at its start, and noted by what it moves.
HOLD_MOTION = """() => {
    const { animate } = Element.prototype;
    window.moved = [];
    Element.prototype.animate = function (...given) {
        const animation = animate.apply(this, given);
        animation.pause();
        moved.push(`${this.closest(".ghost, .hand, .middle, .backs").classList[0]} ${
            this.closest(".card").dataset.card}`);
        return animation;
    };
}"""


def test_cards_move_when_played_and_gathered_and_a_tap_does_not_wait_for_them(server, visit):
    game = TABLES["moving"]
    last = game.apply(game.legal_actions[0])
    page = visit(f"#moving-{last.turn}", motion="no-preference")
    at_step(page, game.step)
    page.evaluate(HOLD_MOTION)
    page.evaluate("() => { setTimeout = () => {}; }")  # So the finished trick stays until a tap.
    server.move(f"moving-{game.turn}", last.last_action)
    expect(page.locator(".winner")).to_be_attached()
    lead = last.legal_actions[0]
    click_card(page, lead.card)
    expect(page.locator(".ghost")).to_have_count(4)
    expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")
    assert server.game("moving-0") == last.apply(lead)
    [trick] = last.view(0).recap
    moved = {f"middle {last.last_action.card}", *(f"ghost {card}" for card in trick.cards)}
    assert moved <= {*page.evaluate("moved")}


def test_a_deal_and_the_turning_of_a_cross_are_animated_unless_motion_is_reduced(server, visit):
    pages = [
        visit(f"#turning-{n}", motion=how) for n, how in enumerate(["reduce", "no-preference"])
    ]
    for page in pages:
        at_step(page, 0)
        page.evaluate(HOLD_MOTION)
        page.evaluate("void (onanimationstart = (e) => moved.push(e.target.id || e.animationName))")
    for seat in (0, 1):
        server.move(f"turning-{seat}", "pile 1")
    for rounds in (1, 2):
        told = f"() => moved.filter((each) => each === 'result').length === {rounds}"
        pages[1].wait_for_function(told)
        assert pages[1].evaluate("moved").count("turn") == 5 * rounds
        for page in pages:
            expect(page.locator("#status")).to_have_text(f"Round {rounds}: the result.")
            button(page, "Go on").click()
    for page in pages:
        at_step(page, 2)
    assert pages[1].evaluate("moved").count("middle undefined") == 2 * 4  # The backs of two deals.
    assert pages[0].evaluate("moved") == []


def test_a_deal_ends_on_its_own_table_and_its_result_stays_until_i_go_on(server, visit):
    game = TABLES["last-card"]
    page, after = visit(f"#last-card-{game.turn}"), game.apply(game.legal_actions[0])
    click_card(page, game.legal_actions[0].card)
    expect(page.locator("#result .outcome")).to_contain_text("The contract, 4♥ by Bo, is made")
    server.move(f"last-card-{after.turn}", "bid 2 S")
    assert cards(page, "#felt") == list(map(str, after.view(0).recap[0].cards))
    assert cards(page, "#hands") == []
    expect(page.locator("#status")).to_contain_text("Deal 1. Contract: 4♥")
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


def test_rounds_that_others_play_wait_for_me_through_a_reload_and_the_sheet_leads_back(
    server, visit
):
    page = visit("#rounds-3")
    at_step(page, 0)
    for seat in range(3):
        server.move(f"rounds-{seat}", f"pile {seat + 1}")
    prompts = [
        "More results to see: 2",
        "More results to see: 1",
        "It is your turn, once you go on.",
    ]
    for number, prompt in enumerate(prompts, start=1):
        if number == 2:
            page.reload()
        expect(page.locator("#status")).to_have_text(f"Round {number}: the result.")
        expect(page.locator("#prompt")).to_have_text(prompt)
        button(page, "Go on").click()
    at_step(page, 3)
    button(page, "Look back at 2").click()
    expect(page.locator(".centre [data-card]")).to_have_count(2)
    assert out_of_sight(page, "#moves button") == []
    button(page, "Back to the game").click()
    expect(page.locator("#prompt")).to_contain_text("Your turn")


def test_space_scrolls_the_arrows_and_enter_move_and_the_focus_stays_at_the_table(server, visit):
    page = visit("#keys-1")
    at_step(page, 0)
    page.keyboard.press("Space")
    page.wait_for_function("() => scrollY > 0")
    assert server.game("keys-1").step == 0
    page.keyboard.press("ArrowRight")
    first = page.evaluate("document.activeElement.value")
    page.keyboard.press("Enter")
    at_step(page, 1)
    assert str(server.game("keys-1").actions[0]) == first
    expect(page.locator("#prompt")).to_be_focused()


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
    plates = [re.compile(f"^{n}.*Bid {bid}Tricks 0") for n, bid in (("Ann", 5), ("Bo", 3))]
    for plate in plates:
        expect(page.locator(".plate").filter(has_text=plate)).to_be_visible()


def test_the_end_names_the_winners_and_a_rematch_is_offered_to_the_others(server, visit):
    ann, bo = visit("#rematch-0"), visit("language=ja#rematch-1")
    winners = " and ".join(NAMES[n] for n in TABLES["rematch"].winners)
    expect(ann.locator("#win h2")).to_have_text(f"{winners} win!")
    assert len(re.findall(f"{winners} win|is over", ann.locator("#screen").inner_text())) == 1
    button(ann, "Rematch").click()
    bo.get_by_role("button", name="Annが再戦を希望").click()
    expect(bo.locator("#prompt")).to_have_text("あなたの番です。ビッドしてください。")
    expect(ann.locator("#prompt")).to_have_text("Waiting for Bo…")
    assert not re.search(r"[A-Za-z]{4}", bo.locator("#table").inner_text())
    with server.connect(bo.url.split("#")[1]) as connection:
        assert receive(connection)["scene"]["seat"] == 1
    ann.get_by_role("link", name="Lobby").click()
    expect(ann.locator("#links a")).to_have_text(["Ann", "Ann"])


def test_a_link_to_no_table_says_so(visit):
    expect(visit("#nowhere").locator("#connection")).to_have_text("This link leads to no table.")
