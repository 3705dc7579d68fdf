"""Keep JSON as its changes from the position before, which takes a small part of the space."""


def changes(old, new, path=""):
    """The paths and values that turn `old` into `new`."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in new:
            yield from changes(old[key], new[key], f"{path}/{key}")
    elif _is_objects(old) and _is_objects(new) and _mostly_stays(old, new):
        for place, each in enumerate(new):
            yield from changes(old[place] if place < len(old) else None, each, f"{path}/{place}")
    else:
        yield path, new


def _is_objects(value):
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _mostly_stays(old, new):
    return len(old) <= len(new) and any(each == new[place] for place, each in enumerate(old))


def changed(data, path, value):
    """A copy of `data` with `value` at `path`."""
    if not path:
        return value
    key, slash, rest = path[1:].partition("/")
    if isinstance(data, dict):
        return data | {key: changed(data[key], slash + rest, value)}
    place = int(key)
    items = data + [None] * (place + 1 - len(data))  # New items may come in any order.
    items[place] = changed(items[place], slash + rest, value)
    return items
