"""The lobby in Chromium."""

import json

from playwright.sync_api import expect

import trickrules as tr
from tests.released import held
from tests.web.pages import button, out_of_sight

TABLES = {
    "old": tr.new_game("schnapsen"),
    "done": tr.new_game("highlow-cross", rounds=1, decks=["KC 2D 3H 4S 9S"]).apply("pile 1"),
}


def seat(page, number):
    """The field of a seat, which people count from 1."""
    return page.get_by_role("textbox", name=f"Seat {number + 1}", exact=True)


def deal(page, tables):
    """Press Deal, and return the token of the new table's first link."""
    button(page, "Deal").click()
    expect(page.locator("#links section")).to_have_count(tables)
    return page.locator("#links a").first.get_attribute("href").split("#")[1]


def test_each_table_is_listed_with_its_game_people_state_and_links(server, visit):
    page = visit()
    seat(page, 1).fill("Bo")
    first = deal(page, 1)
    page.locator("#game").select_option("schnapsen")
    deal(page, 2)
    page.reload()
    expect(page.locator("#links h3")).to_have_text(["Schnapsen", "Pickle"])
    older = page.locator("#links section").last
    expect(page.locator("#links .number")).to_have_text(["Table 2", "Table 1"])
    expect(older.locator("dt")).to_have_text(["Player", "Bo", "Bot 3", "Bot 4"])
    expect(older.locator("dd")).to_have_text(["0 pts"] * 4)
    expect(older.locator("small")).to_contain_text("Bots: Hard")
    expect(older.locator(".state")).to_have_text("In play: Bo is to move. Deal 1.")
    expect(older.locator("a")).to_have_text(["Player", "Bo", "Spectators"])
    older.get_by_role("button", name="Copy").first.click()
    seat(page, 1).fill("")
    seat(page, 1).press("ControlOrMeta+v")
    expect(seat(page, 1)).to_have_value(f"{server.url}#{first}")
    expect(older.get_by_label("Link for Player")).to_have_value(f"{server.url}#{first}")
    assert json.loads(page.evaluate("localStorage['card-table']"))["format"] == 1
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.once("dialog", lambda dialog: dialog.accept())
    older.get_by_role("button", name="Remove from this list").click()
    expect(page.locator("#links h3")).to_have_text(["Schnapsen"])


def test_the_form_cannot_be_used_before_it_knows_the_games(visit):
    page, routes = visit(), []
    page.route("**/games?*", lambda route: routes.append(route), times=1)
    with page.expect_request("**/games?*"):
        page.reload()
    expect(page.locator("#deal")).to_be_hidden()
    expect(page.locator("#deal")).to_be_disabled()
    routes.pop().continue_()
    deal(page, 1)


def test_two_tabs_both_keep_their_tables_in_the_list(visit):
    first = visit()
    with first.expect_popup() as opened:
        first.evaluate("() => { open(location.href); }")
    deal(first, 1)
    deal(opened.value, 2)
    opened.value.close()
    deal(first, 3)


def test_links_that_the_first_release_kept_are_listed_still(visit):
    page = visit()
    old = [["Ann", "old-0"], ["Spectators", "old-None"]]
    page.evaluate("(old) => { localStorage.links = old; }", json.dumps(old))
    page.reload()
    deal(page, 2)
    expect(page.locator("#links h3")).to_have_text(["Pickle", "Schnapsen"])


def test_a_stored_list_of_format_1_opens_and_a_later_format_is_left_alone(visit):
    page, store = visit(), "(text) => { localStorage['card-table'] = text; }"
    tables = [[{"name": "Ann", "token": "done-0"}], [{"name": None, "token": "gone"}]]
    page.evaluate(store, json.dumps({"format": 1, "tables": tables}))
    page.reload()
    expect(page.locator(".state")).to_contain_text(["Ann wins.", "This link leads to no table."])
    page.evaluate(store, '{"format": 2}')
    page.reload()
    deal(page, 1)
    assert page.evaluate("localStorage['card-table']") == '{"format": 2}'


def test_names_outlast_a_change_of_players_and_numbers_are_read_as_typed(server, visit):
    page, names = visit(), ["Ann", "Bo", "Cy", "Di", "Ed"]
    players = page.get_by_label("Players").first
    players.fill("6")
    for number, name in enumerate(names):
        seat(page, number).fill(name)
    players.press("End")
    players.press("Backspace")
    players.press_sequentially("５")
    page.get_by_text("Options").click()
    page.locator("[name=target]").fill("１，０００")
    page.locator("[name=start_scores]").fill("1、２ 3,4, 5")
    table = tr.load_table(server.path(deal(page, 1)))
    assert (list(table.names), table.game.scores) == (names, (1, 2, 3, 4, 5))
    assert table.game.rules.target == 1000


def test_the_form_is_remembered_and_enter_goes_to_the_next_name(server, visit):
    page = visit()
    page.locator("#game").select_option("euchre")
    page.locator("#level").select_option("easy")
    page.get_by_text("Options").click()
    page.locator("[name=target]").fill("7")
    page.locator("[name=first_dealer]").select_option(label="Seat 4")
    seat(page, 0).fill("")
    page.keyboard.type("Ann\nBo\n")
    expect(seat(page, 2)).to_be_focused()
    page.reload()
    expect(page.locator("[name=target]")).to_be_visible()
    table = tr.load_table(server.path(deal(page, 1)))
    assert (table.names, table.level) == (("Ann", "Bo", None, None), "easy")
    assert table.game.rules == tr.new_game("euchre", target=7, first_dealer=3).rules


def test_the_list_that_release_0_3_kept_leads_to_the_same_seats(visit):
    page, storage = visit(), held("0.3.0", "browser-storage")
    page.evaluate("(storage) => { Object.assign(localStorage, storage); }", storage)
    page.reload()
    for links in json.loads(storage["card-table"])["tables"]:
        entry = page.locator(f"#links section:has(a[href$='#{links[0]['token']}'])")
        expect(entry.locator("dt").first).to_be_visible()
        expect(entry.locator("a")).to_have_count(len(links))


def test_a_wrong_option_is_explained_beside_its_field(visit):
    page = visit()
    page.get_by_text("Options").click()
    for typed, words in [("many", "Give a whole number"), ("0", "from 1 to 1,000,000,000")]:
        page.locator("[name=target]").fill(typed)
        page.get_by_text("Options").click()
        button(page, "Deal").click()
        expect(page.locator("label:has([name=target]) + #problem")).to_contain_text(words)
        assert out_of_sight(page, "#problem, [name=target]") == []


def test_the_cross_offers_its_layouts_by_name(server, visit):
    page = visit()
    page.locator("#game").select_option(label="High & Low Cross")
    for tables, layout in enumerate(["table", "solo", "multi"], start=1):
        page.get_by_label("Layout").select_option(layout)
        page.locator("[name=players]").fill("")  # It then takes the layout's least.
        assert server.game(deal(page, tables)).rules.layout == layout


def test_two_people_of_one_name_get_a_message_and_a_double_click_one_table(server, visit):
    page, before = visit(haste=1), len([*server.folder.glob("*.seats")])
    seat(page, 0).fill("Sam")
    seat(page, 2).fill(" ｓam")
    button(page, "Deal").click()
    expect(page.locator("#problem")).to_contain_text("Two seats are called")
    seat(page, 2).fill("Sam B")
    button(page, "Deal").dblclick(delay=150)
    expect(page.locator("#links h3")).to_have_text(["Pickle"])
    assert len([*server.folder.glob("*.seats")]) == before + 1


def test_the_language_is_chosen_once_and_remembered(visit):
    page = visit()
    page.get_by_label("Language").select_option("ja")
    expect(button(page, "配る")).to_be_visible()
    visit(page=page)
    page.get_by_text("オプション").click()
    expect(page.locator("#options")).to_contain_text("最初に配る席")
    button(page, "ルール").click()
    expect(page.locator("dialog h1")).to_contain_text("ピックル")
    expect(page.locator("html")).to_have_attribute("lang", "ja")


def test_a_layout_is_held_to_its_numbers_in_the_pages_language(visit):
    page = visit("language=ja")
    page.locator("#game").select_option("highlow-cross")
    page.locator("#layout").select_option("solo")
    page.locator("[name=players]").fill("3")
    button(page, "配る").click()
    problem = page.locator("label:has([name=players]) + #problem")
    expect(problem).to_have_text("この並べ方では1にしてください。")
    page.locator("#game").select_option("pickle")
    page.locator("[name=players]").fill("9")
    button(page, "配る").click()
    expect(problem).to_have_text("2から5までの整数にしてください。")


def test_a_change_of_language_keeps_the_form(visit):
    page = visit()
    page.locator("#game").select_option("highlow-cross")
    page.locator("#layout").select_option("multi")
    page.locator("[name=players]").fill("3")
    seat(page, 2).fill("Cy")
    page.get_by_label("Language").select_option("ja")
    expect(page.get_by_role("textbox", name="席3")).to_have_value("Cy")
    expect(page.get_by_role("textbox", name="席1")).to_have_value("プレイヤー")
    for name, value in (("#game", "highlow-cross"), ("#layout", "multi"), ("[name=players]", "3")):
        expect(page.locator(name)).to_have_value(value)


def test_a_long_name_is_refused_whole_and_scores_may_have_thousands(server, visit):
    page = visit()
    page.locator("[name=players]").fill("2")
    seat(page, 1).fill("Wolfeschlegelsteinhausen")
    button(page, "Deal").click()
    expect(page.locator("#problem")).to_have_text("A name is 1 to 20 characters.")
    expect(seat(page, 1)).to_have_attribute("aria-invalid", "true")
    seat(page, 1).fill("Wolf")
    page.get_by_text("Options").click()
    page.locator("[name=target]").fill("5,000")
    page.locator("[name=start_scores]").fill("1,000 500")
    assert server.game(deal(page, 1)).scores == (1000, 500)
    expect(page.locator("#links small")).to_contain_text("Players: 2 · Target: 5,000")


def test_a_guests_table_is_listed_and_a_rematch_has_every_link_that_its_table_had(visit):
    page = visit("#old-1")
    page.wait_for_selector(".plate")
    expect(visit(page=page).locator("#links a")).to_have_text(["Bo"])
    links = [{"name": name, "token": f"done-{n}"} for name, n in (("Ann", 0), (None, None))]
    page.evaluate(
        "(text) => { localStorage['card-table'] = text; }",
        json.dumps({"format": 1, "tables": [links]}),
    )
    button(visit("#done-0", page=page), "Rematch").click()
    expect(page.locator("#status")).to_contain_text("Round 1 of 1")
    expect(visit(page=page).locator("#links a")).to_have_text(["Ann", "Spectators"] * 2)


def test_the_rules_open_at_their_top(visit):
    page = visit()
    for _ in range(2):
        button(page, "Rules").click()
        expect(page.locator("dialog h1")).to_be_visible()
        assert page.evaluate("rules.scrollTop") == 0
        page.evaluate("rules.scrollTop = 900")
        page.keyboard.press("Escape")
