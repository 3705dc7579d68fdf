"""What `say` makes of a match with other people's catalogues."""

from collections import Counter, defaultdict
from pathlib import Path

import trickrules as tr

FRENCH = Path(__file__).with_name("plugins") / "trick_layer" / "fr"
NAMES = ["Anne", None, "Zoë", "Didier"]
MATCHES = ("schnapsen", "bridge-doubled", "set-up-spades", "pickle", "widow-take", "tribute")


def french(value, rules, folder=FRENCH):
    """The French for a value; `None` if it is said in English, which a release may reword."""
    text = tr.say(value, names=NAMES, language=folder, rules=rules)
    return None if text == tr.say(value, names=NAMES, rules=rules) else text


def own_english(value, rules):
    """The English for a value, if all of its words are the plug-in Tribute's."""
    is_own = type(value).__module__ == type(rules).__module__
    if is_own or getattr(value, "code", None) in ("unbroken", "no_ace_yet", "must_match"):
        return tr.say(value, names=NAMES, rules=rules)
    return None


def values(game):
    """All that there is to say at a position, to the seat whose turn it is, each with its kind."""
    view = game.view(game.turn)
    yield f"details {view.details.phase}", view.details
    yield "contract", view.details.contract
    for zone in (*view.zones, *view.recap):
        yield f"zone {zone.name}", zone
    for each in (*game.events(game.turn), *view.legal_actions):
        data = tr.to_data(each)
        own = [data.get("reason"), data.get("call", {}).get("type")]
        yield " ".join([data["type"], *filter(None, own)]), each
    tries = [(action, {}) for action in (*game.rules.all_actions, "dance")]
    for action, given in [*tries, ("dance", {"seat": None}), ("dance", {"step": -1})]:
        if refusal := game.check(action, **given):
            yield f"refusal {refusal.code}", refusal
    if game.is_over:
        yield from (("row", row) for row in game.score_sheet())


def examples(end, say):
    """By step, a few different sentences of each kind."""
    found, counts, texts = defaultdict(list), Counter(), {None}
    for game in end.history():
        here = set()
        for kind, value in values(game):
            if value is None or kind in here or counts[kind] == 3:
                continue
            if (text := say(value, game.rules)) not in texts:
                found[str(game.step)].append([kind, text])
                counts[kind] += 1
                here.add(kind)
                texts.add(text)
    return found


def unsaid(old, end, say):
    """Each of the examples that is no longer said of any value of its kind, at its step."""
    history = end.history()
    for step, sentences in old.items():
        now = list(values(history[int(step)]))
        for kind, text in sentences:
            if not any(say(value, end.rules) == text for each, value in now if each == kind):
                yield f"step {step}, {kind}: {text}"
