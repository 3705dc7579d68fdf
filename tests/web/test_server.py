"""The server of the browser table, over HTTP and WebSockets."""

import json
import re
import shutil
import socket
from contextlib import ExitStack, contextmanager

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import trickrules as tr
from tests.support import ROOT, play_randomly
from tests.web.clumsy import Clumsy
from tests.web.support import Server, moves_in, receive, version_in
from trickrules.cli import main

RELEASED = ROOT / "tests/released/data/0.1.0/table"
TABLES = {
    "over": play_randomly(tr.new_game("highlow-cross", players=2, rounds=2, seed=0)),
    "away": play_randomly(tr.new_game("highlow-cross", players=1, rounds=200, seed=0), 160),
}


def test_a_stale_malformed_or_out_of_turn_message_changes_nothing(server):
    first, second, watch = server.open("pickle", ["Ann", "Bo"], players=2)
    move = json.dumps({"action": "bid 4 H", "version": 0})
    for token in (first, watch):
        with server.connect(token) as connection:
            receive(connection)
            connection.send(move)
            refusal = receive(connection)
            assert (refusal["code"], refusal["text"]) == ("not_your_turn", "It is seat 1's turn.")
            assert refusal["said"] == "It is Bo's turn."
    with server.connect(second) as connection:
        assert "bid 4 H" in moves_in(receive(connection))
        malformed = ["", "[]", "[" * 4000, b"\xff", "{}", '{"action": "pass", "step": 0}']
        malformed += ['{"action": "pass", "version": false}', '{"action": ["pass"], "version": 0}']
        for message in [*malformed, '{"type": "rematch"}']:
            connection.send(message)
            assert receive(connection)["type"] == "refused"
        assert server.game(second).step == 0
        connection.send(move)
        connection.send(move)
        replies = [receive(connection), receive(connection)]
        assert {reply.get("code") for reply in replies} == {None, "stale"}
        connection.send(" " * 4097)
        with pytest.raises(ConnectionClosed, match="1009"):
            receive(connection)
    assert list(map(str, server.game(second).actions)) == ["bid 4 H"]


def test_a_spectator_sees_no_hand_and_a_guess_finds_no_table(server):
    _, watch = server.open("pickle", [None, "Bo", None, None])
    with server.connect(watch) as connection:
        told = json.dumps([receive(connection), server.get(f"/seats/{watch}")], ensure_ascii=False)
    assert not re.search(r"\b[2-9TJQKA][CDHS]\b|[♣♦♥♠]", told)
    assert server.request(f"/seats/{watch[:-1]}")[0] == 404
    assert server.request(f"/seats/{watch}?row=1")[0] == 404
    with server.connect(watch[:-1]) as connection, pytest.raises(ConnectionClosed, match="4404"):
        receive(connection)


def test_neither_of_two_players_is_ever_sent_the_others_cards(server):
    *tokens, _ = server.open("pickle", ["Ann", "Bo"], players=2, target=1)
    game, sent = server.game(tokens[0]), 0
    with server.connect(tokens[0]) as ann, server.connect(tokens[1]) as bo:
        while True:
            table = game.reveal()
            for seat, connection in enumerate((ann, bo)):
                text = json.dumps(receive(connection), ensure_ascii=False)
                hidden = table.zone("hand", 1 - seat).cards + table.zone("stock").cards
                # A bid on offer, such as 4♥, looks like a card.
                assert not [card for card in hidden if f'"{card}"' in text]
                assert game.step < 2 or not [card for card in hidden if card.label in text]
                assert all(f'"{card}"' in text for card in table.zone("hand", seat).cards)
                sent += 1
            if game.is_over:
                break
            action = game.legal_actions[0] if game.step else "bid 4 NT"
            (ann, bo)[game.turn].send(json.dumps({"action": str(action), "version": game.step}))
            game = game.apply(action)
    assert sent == 2 * 23


def test_a_restart_loses_nothing_and_a_withdrawn_position_stays_withdrawn(tmp_path):
    server = Server(tmp_path)
    shutil.copytree(RELEASED, server.folder, dirs_exist_ok=True)
    ann, zoe, _ = json.loads(next(RELEASED.glob("*.seats")).read_text())["tokens"]
    game = tr.new_game("pickle", players=2)
    server.lay("undone", game)
    undone = tr.Table(game, names=["Ann", "Bo"]).apply("bid 4 S").undo().apply("bid 9 NT")
    tr.save(undone, server.path("undone-0"))
    with ExitStack() as stack:
        stack.callback(server.kill)
        server.start()
        # The table that 0.1.0 saved is played on, until its bot has moved too.
        with server.connect(ann) as to_ann, server.connect(zoe) as to_zoe:
            has_bot_moved = False
            while True:
                told = {each: receive(each) for each in (to_ann, to_zoe)}
                if has_bot_moved:
                    break
                for each, position in told.items():
                    for action in moves_in(position)[:1]:
                        each.send(json.dumps({"action": action, "version": version_in(position)}))
                has_bot_moved = told[to_ann]["scene"]["plates"][1]["is_to_act"]
        last = told[to_ann]
        assert [plate["name"] for plate in last["scene"]["plates"]] == ["Ann", "Bot 2", "Zoë"]
        server.kill()
        (server.folder / "damaged.seats").write_text("{")
        (server.folder / "later.seats").write_text('{"format": 4}')
        server.start()
        assert "needs a later release" in server.printed()
        assert server.get(f"/seats/{ann}")["scene"]["version"] >= version_in(last) > 50
        with server.connect("undone-0") as connection:
            position = receive(connection)
            assert version_in(position) == 3
            connection.send(json.dumps({"action": "pass", "version": 1}))
            assert receive(connection)["code"] == "stale"
            connection.send(json.dumps({"action": "pass", "version": 3}))
            assert version_in(receive(connection)) == 4


def test_a_second_server_is_refused_the_folder(server, capsys):
    assert main(["web", "--port", str(server.port), "--folder", str(server.folder)]) == 2
    assert "Another server is using the folder" in capsys.readouterr().err


def test_a_rematch_is_one_table_and_each_seat_is_sent_only_its_own_link(server):
    ask, before = json.dumps({"type": "rematch"}), len([*server.folder.glob("*.seats")])
    with server.connect("over-None") as watch:
        receive(watch)
        watch.send(ask)
        assert "Only a player" in receive(watch)["text"]
        with server.connect("over-1") as bo:
            receive(bo)
            bo.send(ask)
            bo.send(ask)
            offers = {1: receive(bo), None: receive(watch)}
    with server.connect("over-0") as latecomer:
        position, offers[0] = receive(latecomer), receive(latecomer)
    assert len([*server.folder.glob("*.seats")]) == before + 1
    for seat, offer in offers.items():
        assert offer == {"type": "rematch", "by": 1, "token": offer["token"]}
        assert offer["token"] not in json.dumps(position)
        for other in offers:
            told = server.get(f"/seats/over-{other}")
            assert (offer["token"] in json.dumps(told)) == (other == seat)
        new = server.get(f"/seats/{offer['token']}")
        assert [plate["name"] for plate in new["scene"]["plates"]] == ["Ann", "Bo"]
        game = server.game(offer["token"])
        assert (new["scene"]["seat"], game.step, game.rules) == (seat, 0, TABLES["over"].rules)


@pytest.mark.parametrize("fault", ["raises", "cheats", "dies"])
def test_a_bot_that_fails_is_announced_and_the_game_goes_on(server, fault):
    token, _ = server.open("Clumsy", [None, "Bo"], "hard", players=2, fault=fault)
    with server.connect(token) as connection:
        _, notice, position = (receive(connection) for _ in range(3))
    assert notice["text"] == "Bot 1 could not choose a move, so a legal one was picked at random."
    assert version_in(position) == server.game(token, Clumsy).step == 1


def test_a_move_does_not_wait_for_a_hint(server, tmp_path):
    (thinking := tmp_path / "thinking").touch()
    token, *_ = server.open("Clumsy", ["Ann", "Bo"], players=2, fault=str(thinking))
    with server.connect(token) as connection:
        receive(connection)
        connection.send(json.dumps({"type": "hint"}))
        connection.send(json.dumps({"action": "pile 1", "version": 0}))
        assert version_in(receive(connection)) == 1
        thinking.unlink()
        assert receive(connection)["type"] == "hint"


@pytest.mark.parametrize(("seen", "first"), [("", 160), ("157", 158), ("0", 11), ("-1", 160)])
def test_a_seat_is_told_the_results_that_it_has_not_seen_up_to_150_moves(server, seen, first):
    with server.connect(f"away-0?seen={seen}") as connection:
        endings = receive(connection)["scene"]["endings"]
    assert [each["version"] for each in endings] == [*range(first, 161)]


def test_bots_that_think_on_and_on_hold_up_no_other_table(server, tmp_path):
    (thinking := tmp_path / "thinking").touch()
    clumsy = {"level": "hard", "players": 2, "fault": str(thinking)}
    slow = [server.open("Clumsy", [None, "Bo"], **clumsy) for _ in range(2)]
    people, *_ = server.open("highlow-cross", ["Ann", "Bo"], players=2)
    with ExitStack() as stack:
        stack.callback(thinking.unlink, missing_ok=True)
        waiting = [stack.enter_context(server.connect(token)) for token, _ in slow]
        assert [version_in(receive(each)) for each in waiting] == [0] * 2
        assert version_in(server.move(people, "pile 1")) == 1
        thinking.unlink()
        assert [receive(each)["scene"]["events"][0]["size"] for each in waiting] == [2] * 2


@contextmanager
def nowhere_to_save(server):
    away = server.folder.rename(server.home / "away")
    server.folder.touch()
    try:
        yield
    finally:
        server.folder.unlink()
        away.rename(server.folder)


def test_what_cannot_be_saved_is_said_and_does_not_count_and_a_bot_tries_again(server):
    token, _ = server.open("highlow-cross", ["Ann"], players=1)
    with_a_bot, _ = server.open("highlow-cross", [None, "Bo"], players=2)
    with ExitStack() as stack:
        with nowhere_to_save(server):
            assert "could not save that" in server.move(token, "pile 1")["text"]
            status, reply = server.post({"game": "hearts", "names": ["A", None, None, None]})
            assert status == 507 and "nothing has changed" in reply["error"]
            connection = stack.enter_context(server.connect(with_a_bot))
            assert version_in(receive(connection)) == 0
            assert "cannot save Bot 1's move" in receive(connection)["text"]
        while (message := receive(connection))["type"] == "notice":
            pass
    assert version_in(message) == server.game(with_a_bot).step == 1
    assert version_in(server.move(token, "pile 2")) == server.game(token).step == 1


def test_a_request_that_is_cut_off_opens_nothing_and_prints_no_traceback(server):
    before = {*server.folder.iterdir()}
    head = "POST /tables HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f'{head}Content-Length: 99\r\n\r\n{{"game": "pi'.encode())
        assert server.get("/games")  # So that the server has begun to read it.
    assert server.post(b'{"game": "pi')[1]["error"] == "A message must be a JSON object."
    assert {*server.folder.iterdir()} == before and "Traceback" not in server.printed()


@pytest.mark.parametrize(
    ("change", "words", "field"),
    [
        ({"game": "chess"}, "no game 'chess'", None),
        ({"options": {"target": 5, "players": 9}}, "number from 2 to 5", "players"),
        ({"options": {"players": 3, "partners": True}}, "need 4 players", "partners"),
        ({"game": "highlow-cross", "options": {"cards_each": "x"}}, "whole number", "cards_each"),
        ({"options": {"start_scores": "1,000,500"}}, "one number or several", "start_scores"),
        ({"options": {"start_scores": "1,000 500"}}, "from 0 to 299", "start_scores"),
        (
            {"game": "highlow-cross", "options": {"players": 3, "cards_each": 1}},
            "4 to 8",
            "cards_each",
        ),
        (
            {"game": "highlow-cross", "layout": "solo", "options": {"players": 3}},
            "just 1",
            "players",
        ),
        ({"game": "highlow-cross", "layout": ["solo"]}, "one of the layouts", "layout"),
        ({"options": {"colour": 1}}, "no option 'colour'", None),
        ({"options": {"seed": 1}}, "no option 'seed'", None),
        ({"options": {"decks": ["AS"]}}, "no option 'decks'", None),
        ({"options": []}, "options must be an object", None),
        ({"level": "expert"}, "'easy', 'medium' or 'hard'", None),
        ({"level": ["easy"]}, "'easy', 'medium' or 'hard'", None),
        ({"names": [None] * 4}, "at least one person", "names"),
        ({"names": ["A"]}, "has 4 seats", "players"),
        ({"names": ["A" * 21, None, None, None]}, "A name is 1 to 20", "names"),
        ({"names": ["A", 0, None, None]}, "A name is 1 to 20", "names"),
    ],
)
def test_a_bad_table_is_refused_with_the_field_at_fault(server, change, words, field):
    status, reply = server.post({"game": "pickle", "names": ["A", None, None, None]} | change)
    assert (status, reply["field"]) == (400, field) and words in reply["error"]


def test_a_request_is_short_json_with_or_without_a_charset(server):
    wish = {"game": "schnapsen", "names": ["Zoë", None]}
    assert server.post(wish, kind="Application/JSON; charset=utf-8")[0] == 200
    assert server.post(wish, kind="text/plain; application/json")[0] == 415
    assert server.post(b" " * 4097)[0] == 413


def test_a_crowd_of_spectators_does_not_lock_a_player_out(server):
    token, watch = server.open("highlow-cross", ["Ann"], players=1)
    with ExitStack() as stack:
        for _ in range(32):
            receive(stack.enter_context(server.connect(watch)))
        with pytest.raises(ConnectionClosed, match="4429"):
            receive(stack.enter_context(server.connect(watch)))
        assert version_in(server.move(token, "pile 1")) == 1


def test_only_known_hosts_are_answered_and_the_refusal_names_the_flag(server):
    """Only the header differs: every connection is to our own server."""
    for host in ["localhost:8000", "LOCALHOST.", "192.0.2.7", "[::1]:80", "cards.example:8000"]:
        assert server.request("/", Host=host)[0] == 200
    for host in ["other.example", "localhost.other.example", "127.0.0.1.example", "[", ""]:
        status, text, _ = server.request("/games", Host=host)
        assert status == 403 and "--allow-host" in text
    with socket.create_connection(("127.0.0.1", server.port)) as ours:
        with pytest.raises(InvalidStatus) as refused:
            connect("ws://other.example/seats/over-0", sock=ours)
        assert b"--allow-host" in refused.value.response.body


def test_games_and_their_rules_come_in_the_language_asked_for(server):
    in_japanese = server.get("/games?language=ja")
    [pickle] = [game for game in in_japanese if game["name"] == "pickle"]
    assert (pickle["players"], pickle["options"][0]["name"]) == (4, "players")
    assert pickle["said"]["options"]["first_dealer"] == "最初に配る席"
    # The lobby counts seats from 1, so nothing that it shows may count them from 0.
    assert not re.search(r"[Ss]eats? 0|席0", json.dumps(in_japanese, ensure_ascii=False))
    assert "<h1>ピックル" in server.get("/rules/pickle?language=ja")["html"]
    assert "<h1>Hearts" in server.get("/rules/trickrules:hearts?language=../ja")["html"]
    assert "jump_bids" not in server.get("/rules/pickle")["html"]
    assert server.get("/rules/CrazyEights") == {"html": None}
    titles = {game["name"]: game["said"]["title"] for game in server.get("/games")}
    assert (titles["highlow-cross"], titles["Clumsy"]) == ("High & Low Cross", "Clumsy")
    titles = {game["name"]: game["said"]["title"] for game in in_japanese}
    english = {name for name, title in titles.items() if re.search("[A-Za-z]", title)}
    assert english == {"oh-hell", "CrazyEights", "DummyWhist", "Pinochle", "Showing", "Clumsy"}
