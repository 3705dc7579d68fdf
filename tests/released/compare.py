"""Compare today's JSON with a release's, allowing only what a later release may change."""

ENGLISH = "<English>"
RENAMED = {"hearts": "trickrules:hearts"}


def without_english(data, action_types):
    """The data with `ENGLISH`, which stands for any text, wherever a release may reword it."""
    if isinstance(data, list):
        return [without_english(each, action_types) for each in data]
    if not isinstance(data, dict):
        return data
    free = ("message",) if data.get("type") in action_types else ("message", "text")
    return {
        key: ENGLISH if key in free else without_english(each, action_types)
        for key, each in data.items()
    }


def differences(old, new, path=""):
    """Where `new` fails to keep `old`. It may have more keys, but no list may change its length."""
    if type(old) is not type(new):  # To Python, true is 1 and so is 1.0.
        yield f"{path} was {old!r}, and is {new!r}"
    elif isinstance(old, dict):
        for key, each in old.items():
            if key not in new:
                yield f"{path}/{key} is gone"
            elif not (key == "game" and each in RENAMED and new[key] == RENAMED[each]):
                yield from differences(each, new[key], f"{path}/{key}")
    elif isinstance(old, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}/{place}")
    elif old != new and not (old == ENGLISH and new):
        yield f"{path} was {old!r}, and is {new!r}"


def told_differences(old, new, event_types, path=""):
    """The same for a seat's view and events, ignoring events of a type that the game never had."""
    events = [event for event in new["events"] if event["type"] in event_types]
    return differences(old, new | {"events": events}, path)
