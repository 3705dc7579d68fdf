"""A view in words, for one seat and in its language. The page only has to place them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import attrs

import trickrules as tr
from examples.web.words import word
from trickrules.tricks import Bid, Contract, Details


class Captions:
    def __init__(self, table: tr.Table, seat: int | None, language: str) -> None:
        self.seat, self.language = seat, language
        self.rules, self.sides = table.game.rules, table.game.sides
        self.names = [name or self.word("bot", seat=n) for n, name in enumerate(table.names)]

    def say(self, value: object) -> str:
        return tr.say(value, names=self.names, language=self.language, rules=self.rules)

    def word(self, key: str, /, **facts: object) -> str:
        return word(self.language, key, **facts)

    def side(self, seats: tuple[int, ...]) -> str:
        return self.word("and").join(self.names[seat] for seat in seats)

    def of(self, view: tr.View) -> dict[str, object]:
        """`actions`, `zones` and `recap` are in the order of the view's own."""
        return {
            "details": self.say(view.details),
            "prompt": self._prompt(view),
            "facts": [*self._facts(view)],
            "seats": [self._plate(view, seat) for seat in range(len(self.names))],
            "actions": [self.say(action) for action in view.legal_actions],
            "zones": [self.say(zone) for zone in view.zones],
            "looks": {
                str(c): self._look(c) for c in self.rules.pack if isinstance(c, tr.CustomCard)
            },
            "recap": [self.say(zone) for zone in view.recap],
        }

    def _look(self, card: tr.CustomCard) -> dict[str, str]:
        return {
            "corner": card.corner,
            "symbol": card.symbol,
            "colour": card.colour,
            "name": card.name,
        }

    def _prompt(self, view: tr.View) -> str:
        if view.turn is None:
            return self.word("match_over")
        if view.turn != self.seat:
            return self.word("waiting_for", name=self.names[view.turn])
        details, receiver = view.details, view.turn
        if isinstance(details, Details):
            if details.to_play not in (None, self.seat):
                return self.word("your_turn", task=self.word("do.dummy"))
            receiver = (receiver + details.pass_offset) % len(self.names)
        tasks = (
            self.word(f"do.{_kind(action)}", name=self.names[receiver])
            for action in view.legal_actions
        )
        return self.word("your_turn", task=next(filter(None, tasks), self.word("do.other")))

    def _facts(self, view: tr.View) -> Iterator[str]:
        if isinstance(details := view.details, Details):
            if details.trump or isinstance(details.contract, Contract):
                suit = self.say(details.trump) if details.trump else None
                yield self.word("trump" if suit else "no_trump", suit=suit)
            if isinstance(contract := details.contract, Contract):
                side = next(side for side in self.sides if contract.declarer in side)
                won = sum(details.tricks_won[seat] for seat in side)
                yield self.word("progress", side=self.side(side), won=won, needs=contract.tricks)
            if details.received and not details.tricks:
                yield self.word("passed", cards=self.say(details.passed))
                yield self.word("received", cards=self.say(details.received))
        if isinstance(target := getattr(self.rules, "target", None), int):
            yield self.word("target", points=target)

    def _plate(self, view: tr.View, seat: int) -> dict[str, object]:
        sides = view.details.sides if isinstance(view.details, Details) else self.sides
        is_ours = any(seat in side and self.seat in side for side in sides)
        role = self.word("you" if seat == self.seat else "partner") if is_ours else ""
        if isinstance(view.details, Details):
            notes = [*self._trick_notes(view.details, seat)]
        else:
            own = [zone for zone in view.zones if zone.owner == seat and zone.layout != "cross"]
            notes = [f"{self.say(attrs.evolve(z, owner=None))} {z.count}" for z in own if z.count]
        score = self.word("points", points=view.scores[seat])
        return {"name": self.names[seat], "role": role, "score": score, "notes": notes}

    def _trick_notes(self, details: Details[Any], seat: int) -> Iterator[str]:
        calls = [self.say(called.call) for called in details.auction if called.seat == seat]
        if details.phase not in ("play", "over"):
            yield from calls[-1:] or [self.word("dealer")] * (seat == details.dealer)
        elif seat in details.sitting_out:
            yield self.word("sits_out")
        else:
            if seat == details.dummy:
                yield self.word("dummy")
            elif not isinstance(details.contract, Contract) and details.bids[seat] is not None:
                yield calls[-1]
            yield self.word("tricks", won=details.tricks_won[seat])


def _kind(action: tr.Action) -> str:
    """A plug-in's bid that names no suit is a forecast of tricks, and not an offer to declare."""
    data: Any = tr.to_data(action)
    return "forecast" if "tricks" in data and not isinstance(action, Bid) else str(data["type"])
