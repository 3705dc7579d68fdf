"""The published JSON Schema, and `Json` as a web framework reads it."""

import asyncio
import json
import pkgutil
from functools import cache

import pytest
from fastapi import FastAPI
from jsonschema import Draft202012Validator

import trickrules as tr
from tests.sketches.eclipse import Eclipse
from tests.support import play_randomly
from tests.toy import Toy
from tools import schema
from trickrules.tricks import TrickGame

PUBLISHED = pkgutil.get_data("trickrules", "schema.json").decode()
SCHEMA = json.loads(PUBLISHED)


def closed(part):
    """The schema with no room for keys that it does not list."""
    if isinstance(part, list):
        return [*map(closed, part)]
    if not isinstance(part, dict):
        return part
    is_fixed = "required" in part and part["required"] != ["type", "text"]
    return {key: closed(each) for key, each in part.items()} | (
        {"additionalProperties": False} if is_fixed else {}
    )


@cache
def validator(name, is_closed=False):
    definitions = closed(SCHEMA["$defs"]) if is_closed else SCHEMA["$defs"]
    return Draft202012Validator({"$defs": definitions, "$ref": f"#/$defs/{name}"})


def shape(data):
    """Values of one shape differ only in their texts, numbers and lengths."""
    if isinstance(data, dict):
        return data.get("type"), *((key, shape(each)) for key, each in data.items())
    return frozenset(map(shape, data)) if isinstance(data, list) else type(data)


def output(game):
    """By definition, real data of every shape from a deal or two played at random."""
    history = play_randomly(game, 130).history()
    told = [each.events(seat) for each in history for seat in (0, None)]
    # Where a step tells of nothing new in kind, its view is of a shape that has been seen.
    steps = {tuple(map(type, each.events(0))): each for each in history}.values()
    moments = [*steps, *history[::20], history[-1]]
    values = {
        "View": [each.view(each.turn or 0) for each in moments] + [history[-1].view(None)],
        "Event": [event for events in told for event in events],
        "Action": game.rules.all_actions,
        "Refusal": [
            refusal
            for each in history[:60:12]
            for action in (*game.rules.all_actions[::3], None)
            if (refusal := each.check(action))
        ],
        "ScoreRow": history[-1].score_sheet(),
        "Scene": [tr.Table(each).scene(each.turn) for each in steps],
    }
    assert all(values.values())
    sent = json.loads(json.dumps(tr.to_data(values)))
    return {name: {shape(data): data for data in each}.values() for name, each in sent.items()}


def test_the_published_schema_is_current_and_valid():
    is_current = schema.text() == PUBLISHED
    assert is_current, "schema.json is out of date. Run `make schema`."
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("name", [*tr.available_games(), "toy"])
def test_real_output_fits_and_a_built_in_game_has_no_key_left_out(name):
    game = tr.Game.new(Toy(), seed=1) if name == "toy" else tr.new_game(name, seed=1)
    cls = type(game.rules)
    exact = {"View": f"{cls.__name__}View", "Event": "KnownEvent", "Action": "KnownAction"}
    for kind, values in output(game).items():
        for data in values:
            is_ours = cls.__module__.startswith("trickrules.")
            if is_ours and kind in exact:
                validator(exact[kind], is_closed=True).validate(data)
            validator(kind, is_closed=kind not in exact).validate(data)
            if kind == "View" and isinstance(game.rules, TrickGame):
                validator("TrickView").validate(data)


PLAYED = {"type": "card_played", "text": "Seat 1 plays AS.", "seat": 1, "card": "AS"}
VIEW = tr.to_data(tr.new_game("pickle", seed=1).view(1))
SCENE = tr.to_data(tr.Table(tr.new_game("pickle", seed=1)).scene(1))
GOOD = {
    "Event": PLAYED,
    "KnownAction": {"type": "play", "text": "play AS", "card": "AS"},
    "View": VIEW,
    "PickleView": VIEW,
    "Scene": SCENE,
    "Refusal": {"text": "No.", "code": "no", "message": "No.", "params": {}},
    "ScoreRow": {"points": [1], "totals": [1], "step": 4},
}


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("Event", {"card": "1S"}),
        ("Event", {"seat": "1"}),
        ("Event", {"type": "hand_dealt"}),
        ("KnownAction", {"card": None}),
        ("View", {"turn": True}),
        ("View", {"legal_actions": ["pass"]}),
        ("View", {"zones": [VIEW["zones"][0] | {"layout": "fan"}]}),
        ("PickleView", {"details": VIEW["details"] | {"contract": {"declarer": 0}}}),
        ("Scene", {"cards": {"TD": {"label": "10♦"}}}),
        ("Scene", {"endings": [SCENE | {"winners": 0}]}),
        ("Scene", {"areas": [SCENE["areas"][0] | {"place": "floor"}]}),
        ("Refusal", {"params": []}),
        ("ScoreRow", {"totals": [1.5]}),
    ],
)
def test_a_wrong_value_does_not_fit(name, fault):
    assert validator(name).is_valid(GOOD[name])
    assert not validator(name).is_valid(GOOD[name] | fault)


@pytest.mark.parametrize("name", GOOD)
def test_a_key_may_be_added_but_none_left_out(name):
    assert validator(name).is_valid(GOOD[name] | {"later": 1})
    for lost in GOOD[name]:
        assert not validator(name).is_valid({k: v for k, v in GOOD[name].items() if k != lost})


def test_a_plug_ins_own_event_is_an_event_but_not_a_known_one():
    knocked = {"type": "knocked", "text": "Seat 1 knocks.", "seat": 1}
    assert validator("Event").is_valid(knocked)
    assert not validator("KnownEvent").is_valid(knocked)


def get(app, path):
    """The JSON that an ASGI application answers with."""
    sent = asyncio.Queue()
    request = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
    asyncio.run(app(request, asyncio.Queue().get, sent.put))
    assert sent.get_nowait()["status"] == 200
    return json.loads(sent.get_nowait()["body"])


@pytest.mark.parametrize("data", [VIEW, [PLAYED], "1", 1, 1.5, True, None], ids=type)
def test_json_is_a_return_type_for_fastapi(data):
    app = FastAPI()

    @app.get("/one")
    def one() -> tr.Json:
        return data

    @app.get("/many")
    def many() -> list[tr.Json]:
        return [data]

    assert repr(get(app, "/one")) == repr(data)
    assert repr(get(app, "/many")) == repr([data])
    assert [*get(app, "/openapi.json")["paths"]] == ["/one", "/many"]


def test_a_game_with_its_own_cards_fits_the_custom_definitions():
    data = output(tr.Game.new(Eclipse(), seed=1))
    for kind, name in (
        ("View", "CustomView"),
        ("View", "CustomTrickView"),
        ("Event", "CustomEvent"),
        ("Scene", "Scene"),
    ):
        for each in data[kind]:
            validator(name).validate(each)


def test_a_standard_games_view_still_takes_only_the_54():
    view = tr.to_data(tr.new_game("pickle").view(0))
    view["zones"][0]["cards"][0] = "T21"
    assert validator("View").is_valid(json.loads(json.dumps(view)))
    assert not validator("PickleView").is_valid(view)
