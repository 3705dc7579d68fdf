"""Playing in Chromium: no move that was not meant, no stale news, and nothing out of reach."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import trickrules as tr
from tests.support import play, play_randomly, texts
from tests.web.pages import at_step, button, click_card, out_of_sight, resize
from tests.web.showing import Showing
from tests.web.support import NAMES, receive, version_in


def new(name, **options):
    return tr.new_game(name, seed=7, **options)


def one_card_before_the_end(game):
    while not (after := game.apply(game.legal_actions[0])).score_sheet():
        game = after
    return game


DUEL = one_card_before_the_end(play(new("pickle", players=2), "bid 4 H, pass"))
LONG = [f"{name}{'w' * 17}" for name in NAMES]
TABLES = {
    "go-on": DUEL,
    "awaited": DUEL,
    "last-pass": play(new("pickle", players=2, dealer_must_bid=True), "pass"),
    "passing": new("hearts"),
    "refused": new("hearts"),
    "hint": new("highlow-cross"),
    "pass-hint": new("hearts"),
    "skipping": play(new("bridge"), "bid 4 S, pass, pass, pass"),
    "log": new("highlow-cross", rounds=30),
    "quiet": tr.Game.new(Showing(), seed=1),
    "sizes": new("bridge"),
    "unanswered": play_randomly(new("spades"), 4),
    "long-five": (play_randomly(play(new("pickle", players=5), "3S, P, P, P, P"), 52), LONG),
    "long-eight": (new("highlow-cross", players=8).apply("pile 5"), LONG),
}


def tap_twice(page, first, second):
    """As two taps 450 ms apart by the page's clock, which it sees as single ones."""
    page.evaluate(
        """([first, second]) => new Promise((done) => {
            const began = performance.now();
            performance.now = () => began;
            document.querySelector(first).click();
            performance.now = () => began + 450;
            (function again() {
                const target = document.querySelector(second);
                if (target) done(target.click());
                else requestAnimationFrame(again);
            })();
        })""",
        [first, second],
    )


def test_a_second_tap_on_go_on_does_not_pass(server, visit):
    after = DUEL.apply(DUEL.legal_actions[0])
    page = visit(f"#go-on-{after.turn}")
    at_step(page, DUEL.step)
    server.move(f"go-on-{DUEL.turn}", after.last_action)
    expect(button(page, "Go on")).to_be_visible()
    tap_twice(page, "#moves .main", "#moves [value=pass]")
    expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#reason")).to_contain_text("too soon")
    assert server.game("go-on-0") == after


def test_a_second_tap_on_the_last_bid_does_not_lead(server, visit):
    page = visit("#last-pass-0")
    at_step(page, 1)
    tap_twice(page, "#moves .line button", ".hand [aria-disabled=false]")
    expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")
    assert texts(server.game("last-pass-0").actions) == ["pass", "bid 4 C"]


def test_an_open_result_is_announced_and_says_when_it_is_my_turn(server, visit):
    after = DUEL.apply(DUEL.legal_actions[0])
    page = visit(f"#awaited-{1 - after.turn}")
    at_step(page, DUEL.step)
    server.move(f"awaited-{DUEL.turn}", after.last_action)
    expect(page.locator("#result[role=status]")).to_contain_text("The contract, 4♥ by Bo")
    expect(page.locator("#prompt")).to_be_empty()
    server.move(f"awaited-{after.turn}", "pass")
    expect(page.locator("#prompt")).to_have_text("It is your turn, once you go on.")


def test_all_choose_their_passes_at_once_and_may_change_them_until_they_confirm(server, visit):
    page, hands = visit("#passing-1"), TABLES["passing"].state.hands
    at_step(page, 0)
    for card in (*hands[1][:4], hands[1][0]):
        click_card(page, card)
    page.reload()
    click_card(page, hands[1][3])
    button(page, "Confirm 3 of 3").click()
    expect(page.locator("#prompt")).to_contain_text("Your cards are chosen.")
    expect(visit("#passing-1", page=page).locator("#prompt")).to_contain_text("are chosen.")
    assert server.game("passing-0").step == 0
    server.move("passing-0", f"pass {' '.join(texts(hands[0][:3]))}")
    at_step(page, 6)
    assert {each.card for each in server.game("passing-0").actions[3:]} == {*hands[1][1:4]}


def test_an_early_choice_that_is_not_allowed_is_asked_for_again(server, visit):
    page, hands = visit("#refused-1"), TABLES["refused"].state.hands
    at_step(page, 0)
    page.evaluate(
        "(action) => line.send(JSON.stringify({ type: 'choose', action }))",
        " ".join(texts(hands[2][:3])),
    )
    expect(page.locator("#prompt")).to_contain_text("Your cards are chosen.")
    server.move("refused-0", " ".join(texts(hands[0][:3])))
    expect(button(page, "Confirm 0 of 3")).to_be_visible()
    expect(page.locator("#reason")).to_contain_text("must be chosen again")
    assert server.game("refused-0").step == 3


@pytest.mark.parametrize(("table", "marked"), [("hint-0", 1), ("pass-hint-0", 3)])
def test_a_hint_marks_its_move_and_makes_none(server, visit, table, marked):
    page = visit(f"#{table}")
    button(page, "Hint").click()
    expect(page.locator("#reason")).to_contain_text("Try: ")
    expect(page.locator(".advised")).to_have_count(marked)
    assert server.game(table).step == 0


def test_a_card_that_is_tapped_while_a_hint_is_being_worked_out_is_played(server, visit):
    page, game = visit("#unanswered-1"), TABLES["unanswered"]
    at_step(page, game.step)
    page.evaluate("() => { line.send = () => delete line.send; }")  # So the hint never comes.
    button(page, "Hint").click()
    expect(page.locator("#reason")).to_have_text("Working out a hint…")
    click_card(page, game.legal_actions[0].card)
    at_step(page, game.step + 1)
    assert server.game("unanswered-1").last_action == game.legal_actions[0]


def test_the_size_of_a_bid_outlasts_a_reconnection_and_a_reload(server, visit):
    page = visit("#sizes-0")
    page.get_by_role("radio", name="6").click()
    page.evaluate("() => { lines.firstChild.id = 'old'; line.close(); }")
    expect(page.locator("#old")).to_have_count(0)
    expect(page.get_by_role("radio", name="6")).to_be_checked()
    page.reload()
    page.locator("#moves .line button").first.click()
    at_step(page, 1)
    assert texts(server.game("sizes-0").actions) == ["bid 6 C"]


def test_the_dummy_can_skip_to_the_result(server, visit):
    page, game = visit("#skipping-2", haste=0.001), TABLES["skipping"]
    button(page, "Skip ahead").click()
    with ExitStack() as stack:
        seats = [stack.enter_context(server.connect(f"skipping-{seat}")) for seat in (0, 1, 3)]
        while not game.score_sheet():
            for each in seats:
                assert version_in(receive(each)) == game.step
            move = {"action": str(game.legal_actions[0]), "version": game.step}
            seats[min(game.turn, 2)].send(json.dumps(move))
            game = game.apply(game.legal_actions[0])
    expect(button(page, "Go on")).to_be_visible()  # Unskipped, one pause outlasts the test.


def test_the_log_follows_on_a_desktop_while_the_sheet_grows(server, visit):
    page = visit("#log-None", size=(1280, 800))
    for step in range(5):
        at_step(page, step)
        server.move(f"log-{step % 4}", "pile 1")
        button(page, "Go on").click()
    assert out_of_sight(page, "#log p:last-child") == []
    assert page.evaluate("log.scrollHeight > log.clientHeight")


def test_a_game_with_no_events_has_a_log_that_says_what_was_seen_and_a_live_sheet(server, visit):
    game = TABLES["quiet"]
    action = game.legal_actions[0]
    mover, other = visit("#quiet-0"), visit("#quiet-1")
    at_step(other, 0)
    at_step(mover, 0)
    server.move("quiet-0", action)
    expect(mover.locator("#log p")).to_have_text([f"Ann: Play {action.card.label}."])
    for _ in range(2):
        expect(other.locator("#log p")).to_have_text([f"Ann shows {action.card.label}."])
        expect(other.locator("#sheet tbody td")).to_have_text(
            ["Total", str(+action.card.rank), "0"]
        )
        visit("#quiet-1", page=other)


@pytest.mark.parametrize("name", ["long-five", "long-eight"])
def test_long_names_and_many_players_cut_off_no_score(visit, name):
    page = visit(f"#{name}-0")
    page.wait_for_selector(".plate")
    cut_off = """(all) => all.filter((node) => node.scrollWidth > node.clientWidth + 1
        || node.scrollHeight > node.clientHeight + 1).map((node) => node.id || node.outerHTML)"""
    for size in ((375, 553), (1280, 800)):
        resize(page, *size)
        parts = page.locator("#sheet, #felt, #about, #result, .plate small")
        assert (size, parts.evaluate_all(cut_off)) == (size, [])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
