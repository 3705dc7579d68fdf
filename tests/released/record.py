"""Record what a release does. Only a release may be recorded, never the code under test.

From this project's root, with RELEASE a checkout of the release, VERSION its number, such as 0.2.0,
and FOLDER one that is not there:

    make -C RELEASE .venv/.test
    RELEASE/.venv/bin/python -m pip install griffe
    RELEASE/.venv/bin/python -m tests.released.record VERSION FOLDER

FOLDER comes out as `data/VERSION/` is, apart from the tables' random names and tokens. Records of
0.1.0 that `tests/loading/` lacks are written there. The browser table of 0.2.0 is run from this
project's root, so `examples/web/` must be the release's.
"""

import json
import runpy
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

import trickrules as tr
from tests.released import RECORDS, command, promises, solving, words
from tests.released.compare import without_english
from tests.released.matches import (
    MATCHES,
    PLUGINS,
    begin,
    house_results,
    opened,
    play_out,
    result,
    rules_of,
    sheet,
)
from tests.released.patches import changes
from tests.released.playthroughs import told
from tests.released.plugins.house_rules import HOUSE_RULES

ROUTINE = {"card_played", "trick_won", "card_passed"}
NEW_RECORDS = {"oh-hell": {"players": 5, "hand_sizes": [7, 3, 1]}, "hearts": {"target": 50}}


def compact(data):
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def write_by_line(path, data):
    lines = ",\n".join(f"{compact(key)}: {compact(value)}" for key, value in data.items())
    path.write_text(f"{{\n{lines}\n}}\n", "utf-8")


def find_match(match):
    rules = rules_of(match.game)(**match.options)
    for seed in range(10_000):
        try:
            end = play_out(begin(rules, seed, match.position), match.opening)
        except tr.IllegalActionError:  # These cards do not allow the opening.
            continue
        if match.shows([tr.to_data(each) for game in end.history() for each in game.events(None)]):
            return end
    raise LookupError(f"No seed gives {match}.")


def event_types(game):
    seats = range(game.rules.players)
    return {tr.to_data(event)["type"] for seat in seats for event in game.events(seat)}


def refusals(game, action_types, rng):
    """For each code, one refusal and a few of the actions that get it."""

    def check(action, **given):
        return without_english(tr.to_data(game.check(action, **given)), action_types)

    by_code = defaultdict(lambda: defaultdict(list))
    for action in map(str, game.rules.all_actions):
        if refusal := check(action):
            by_code[refusal["code"]][compact(refusal)].append(action)
    for groups in by_code.values():
        refusal, actions = rng.choice(list(groups.items()))
        yield rng.sample(actions, min(4, len(actions))), {}, json.loads(refusal)
    if game.step == 1 or game.is_over:
        for given in ({}, {"seat": None}, {"seat": None, "step": 0}):
            yield ["dance"], given, check("dance", **given)


def action_types_of(game):
    return {each["type"] for each in tr.to_data(tuple(game.rules.all_actions))}


def positions(end, stride):
    action_types = action_types_of(end)
    before, step, codes, rng = {}, 0, set(), Random(0)
    for game in end.history():
        refused = list(refusals(game, action_types, rng))
        new_codes = {refusal["code"] for *_, refusal in refused} - codes
        if game.step % stride and event_types(game) <= ROUTINE and not new_codes:
            continue
        now, seats_of, patches = without_english(told(game), action_types), {}, defaultdict(dict)
        for seat in now:
            for path, value in changes(before.get(seat), now[seat]):
                seats_of.setdefault((path, compact(value)), []).append(seat)
        for (path, value), seats in seats_of.items():
            patches[" ".join(seats)][path] = json.loads(value)
        actions = [str(action) for action in game.actions[step:]]
        yield {"actions": actions, "told": patches, "refused": refused}
        before, step, codes = now, game.step, codes | new_codes


def record_playthroughs(folder, matches):
    """It gives the end of each match."""
    folder.mkdir()
    ends, types = {name: find_match(match) for name, match in matches.items()}, defaultdict(set)
    for name, end in ends.items():
        types[matches[name].game].update(*map(event_types, end.history()))
    for name, end in ends.items():
        match = matches[name]
        setup = {"game": match.game, "options": match.options, "seed": end.seed}
        setup |= {"position": match.position} if match.position else {}
        lines = [setup | {"event_types": sorted(types[match.game])}, *positions(end, match.stride)]
        (folder / f"{name}.jsonl").write_text("".join(f"{compact(x)}\n" for x in lines), "utf-8")
    return ends


def record_records():
    for name, options in NEW_RECORDS.items():
        if not (path := RECORDS / f"format-1-{name}.json").exists():
            tr.save(play_out(tr.new_game(name, seed=2026, **options)), path)
    return {path.name: result(tr.load(path)) for path in sorted(RECORDS.glob("format-1-*.json"))}


def record_table(folder):
    """A table that the release's own browser table saved, in the middle of its second deal."""
    web = runpy.run_path(str(Path(tr.__file__).parents[2] / "examples/web/tables.py"))
    table = web["Lobby"](folder).open("pickle", {"players": 3}, ["Ann", None, "Zoë"])
    game = play_out(tr.Game.new(table.game.rules, seed=2**127 + 1)).history()[50]
    tr.save(game, table.path)
    return {"saved": result(game), "played on": result(play_out(game))}


def record_0_1(folder, ends):
    write_by_line(folder / "house_rules.json", {c.__name__: house_results(c) for c in HOUSE_RULES})
    write_by_line(folder / "records.json", record_records())
    write_by_line(folder / "table.json", record_table(folder / "table"))


def record_later_records():
    for path in sorted(RECORDS.glob("format-[23]-*.json")):
        table = tr.load_table(path)
        yield path.name, without_english(opened(table), action_types_of(table.game))


def record_0_2(folder, ends):
    from tests.released import episodes, web  # Release 0.1.0 cannot import these.

    games = {name: MATCHES["0.2.0"][name].game for name in ends}
    solved = [name for name in ends if games[name] in PLUGINS and games[name] != "Stockpile"]
    sheets = sorted(command.SHEETS.glob("format-1-*.json"))
    web.save_tables(folder / "tables")
    files = {
        "sheets": {name: without_english(sheet(end), ()) for name, end in ends.items()},
        "solved": {name: solving.endings(ends[name]) for name in solved},
        "french": {name: words.examples(ends[name], words.french) for name in words.MATCHES},
        "own_words": {"tribute": words.examples(ends["tribute"], words.own_english)},
        "records": dict(record_later_records()),
        "score": {path.name: command.resumed(path) for path in sheets},
        "commands": command.commands(tr.available_games()),
        "rl": {name: episodes.describe(name) for name in episodes.ENVIRONMENTS},
        "web": web.describe(folder / "tables"),
    }
    for name, data in files.items():
        write_by_line(folder / f"{name}.json", data)


def main(release, folder):
    folder.mkdir()
    write_by_line(folder / "api.json", promises.library(release))
    ends = record_playthroughs(folder / "playthroughs", MATCHES[release])
    {"0.1.0": record_0_1, "0.2.0": record_0_2}[release](folder, ends)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
