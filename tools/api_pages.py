"""Complete the manual's API pages. mkdocstrings loads this as an extension of Griffe, its reader.

A page shows only what has a docstring, and most fields of a small class need none. So this lists a
class's fields, or an enum's members, at the end of the class's own docstring.
"""

from typing import Any

import griffe

MAKES_FIELDS = ("frozen", "rule_module")
# These stand for a default that is missing or worked out. Neither is for users to write.
PLACEHOLDERS = ("REQUIRED", "derived(")


class ApiPages(griffe.Extension):
    def on_class(self, *, cls: griffe.Class, **_: Any) -> None:
        if not cls.docstring or "Attributes:" in cls.docstring.value:
            return
        if any(str(base).endswith("Enum") for base in cls.bases):
            heading, items = "Members", [name for name in cls.attributes if name.isupper()]
        else:
            heading, items = "Fields", [f"{name}: {kind}" for name, kind in _fields(cls).items()]
        if items:
            cls.docstring.value += f"\n\n**{heading}:** `{'`, `'.join(items)}`"

    def on_attribute(self, *, attr: griffe.Attribute, **_: Any) -> None:
        if str(attr.value).startswith(PLACEHOLDERS):
            attr.value = None


def _fields(cls: griffe.Class) -> dict[str, object]:
    """The type of each public field, with those of the bases first."""
    return {
        name: member.annotation
        for each in [*reversed(cls.mro()), cls]
        if any(decorator.callable_path.endswith(MAKES_FIELDS) for decorator in each.decorators)
        for name, member in each.members.items()
        if isinstance(member, griffe.Attribute) and not name.startswith("_")
        if member.annotation and "instance-attribute" in member.labels
    }
