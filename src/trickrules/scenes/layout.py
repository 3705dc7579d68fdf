"""Each part of a scene, made from a view: first what lies on the table, and then the moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from trickrules import Action, Card, Cards, ScoreRow, Suit, View, ZoneView
from trickrules.core.rules import sides_of
from trickrules.messages.plain import facts_of
from trickrules.scenes.parts import Area, Grid, Move, MoveGroup, Place, Plate
from trickrules.scenes.words import Facts, Words, seat_facts, side_of
from trickrules.tricks import Bid, Details, Ranking
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.details import cards_owed

Deals = dict[int, ScoreRow]  # The score of each deal, by its number.
_BY_COLOUR = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
MOST_IN_A_GROUP = 14
RUN = 10  # The size of each group, for moves that differ in just one number.


class Areas:
    """Makes the areas of one view."""

    def __init__(self, view: View[Any], ranking: Ranking, words: Words, facts: Facts) -> None:
        self.view, self.ranking, self.words, self.facts = view, ranking, words, facts
        self.to_play = view.details.to_play if isinstance(view.details, Details) else None
        self.has_hands = any(zone.name == "hand" for zone in view.zones)
        laid_out = [zone for zone in view.zones if _is_laid_out(zone)]
        is_in_use = self.to_play is not None or any(zone.count for zone in laid_out)
        self.is_middle_free = not (laid_out and is_in_use)

    def of(self, zone: ZoneView) -> Area:
        place, is_recap = self._place(zone), zone in self.view.recap
        is_hand = zone.layout == "row" and (zone.name == "hand" or place == "hand")
        groups = _sorted_hand(zone.cards, self.ranking) if is_hand else (zone.cards,)
        own_labels = getattr(self.view.details, "recap_labels", {}) if is_recap else {}
        said = {key: self.words.say(label) for key, label in own_labels.items()}
        labels = [said.get(card, "") for card in sum(groups, ())]
        if zone.played_by and labels:
            labels[0] = labels[0] or self.words.entry("led")
        return Area(
            name=zone.name,
            owner=zone.owner,
            layout=zone.layout,
            played_by=zone.played_by,
            title=self._title(zone),
            place=place,
            count=zone.count,
            groups=tuple(filter(None, groups)),
            labels=tuple(labels),
            caption=said.get(zone.name, ""),
            is_played_from=place == "hand" and not is_recap and self._is_played_from(zone),
        )

    def _place(self, zone: ZoneView) -> Place:
        if _is_laid_out(zone):
            return "felt"
        if not zone.count:
            return "counted"
        if zone.owner is None:
            return "middle" if self.is_middle_free else "aside"
        is_a_hand = zone.name == "hand" if self.has_hands else zone.layout == "row"
        if is_a_hand and len(zone.cards) == zone.count:
            return "hand"
        return "aside" if zone.cards and zone.name != "taken" else "counted"

    def _is_played_from(self, hand: ZoneView) -> bool:
        """In a trick game, that may be the dummy's hand."""
        if self.view.legal_actions and not isinstance(self.view.details, Details):
            return True
        is_choosing = self.view.legal_actions and self.to_play is not None
        return hand.owner == (self.to_play if is_choosing else self.view.seat)

    def _title(self, zone: ZoneView) -> str:
        title = self.words.choice("titles", zone.name, self.facts) or self.words.say(zone)
        if (zone.name, zone.layout) == ("hand", "row") and zone.owner is not None:
            if zone.owner == self.facts.get("dummy"):
                title = self.words.entry("dummys_hand", zone=title)
            elif zone.owner == self.view.seat:
                title = self.words.entry("your_hand")
        if zone.layout == "row" and 0 < len(zone.cards) < zone.count:
            return self.words.entry("part_of", zone=title, known=len(zone.cards), count=zone.count)
        return title


def _is_laid_out(zone: ZoneView) -> bool:
    """A trick that does not say who played each card can only be shown as a row."""
    return zone.layout == "cross" or (zone.layout == "trick" and len(zone.played_by) == zone.count)


def _sorted_hand(cards: Cards, ranking: Ranking) -> tuple[Cards, ...]:
    """The trumps, then the suits in alternate colours, then any cards of no suit.

    The order never depends on the cards held, so no suit moves when another runs out.
    """
    first = _BY_COLOUR.index(ranking.trump) if ranking.trump in _BY_COLOUR else 0
    order = ("trumps", *_BY_COLOUR[first:], *_BY_COLOUR[:first])
    suits: dict[object, list[Card]] = {suit: [] for suit in order}
    for card in sorted(cards, reverse=True):
        suits.setdefault("trumps" if ranking.is_trump(card) else card.suit, []).append(card)
    suitless = tuple(suits.pop(None, ()))
    return (*[_highest_first(suit, ranking) for suit in suits.values()], suitless)


def _highest_first(suit: list[Card], ranking: Ranking) -> Cards:
    """It asks who would win, since a game's own `winner` may lift a card above its rank."""

    def beaten_by(card: Card) -> int:
        return sum([ranking.winner((led, card)) for led in suit if led != card])

    return tuple(sorted(suit, key=beaten_by, reverse=True))


def plates(view: View[Any], words: Words, facts: Facts) -> Iterator[Plate]:
    gains = facts.get("deal_gains")  # Only the ending of a deal has them.
    for seat, score in enumerate(view.scores):
        role = "you" if seat == view.seat else "partner"
        notes = words.every("plate", seat_facts(view, facts, seat))
        if not isinstance(view.details, Details):  # Its players watch how many cards each has.
            for zone in view.zones:
                if zone.owner == seat and zone.count and zone.layout != "cross":
                    unowned = attrs.evolve(zone, owner=None)
                    notes += (words.entry("count", zone=unowned, count=zone.count),)
        gain = words.entry("figure", score=gains[seat]) if gains else ""
        yield Plate(
            seat=seat,
            name=words.entry("name", seat=seat),
            role=words.entry(role) if seat in side_of(view, view.seat) else "",
            score=words.entry("score", score=score),
            gain=f"+{gain}" if gain.isdecimal() and int(gain) else gain,
            notes=notes,
            is_to_act=seat == view.turn,
            is_leading=min(view.scores) < score == max(view.scores),
        )


def auction_grid(view: View[Any], words: Words) -> Grid | None:
    """A column for each seat, from the first to call. Read in rows, the calls are in order."""
    if not (isinstance(view.details, Details) and (auction := view.details.auction)):
        return None
    players = len(view.scores)
    seats, cells = [(auction[0].seat + n) % players for n in range(players)], list[str]()
    for called in auction:
        cells += [""] * ((seats.index(called.seat) - len(cells)) % players)
        cells.append(words.of_class("short", called.call) or words.say(called.call))
    cells += [""] * (-len(cells) % players)
    return Grid(
        title=words.entry("calls"),
        columns=tuple([words.entry("name", seat=seat) for seat in seats]),
        rows=tuple([tuple(cells[at : at + players]) for at in range(0, len(cells), players)]),
    )


def score_sheet(view: View[Any], words: Words, deals: Deals) -> Grid:
    """A row for each scored deal, and then one for the totals."""
    sides = sides_of(view.rules)  # Partners each carry their side's score, so it has one column.

    def figures(by_seat: Sequence[int]) -> list[str]:
        return [words.entry("figure", score=by_seat[seat]) for seat, *_ in sides]

    rows = [(str(number), *figures(row.points)) for number, row in deals.items()]
    return Grid(
        title=words.entry("sheet"),
        columns=("", *[words.entry("side", seats=side) for side in sides]),
        rows=(*rows, (words.entry("total"), *figures(view.scores))),
    )


# What the seat may do.


def _card_of(action: Action) -> Card | None:
    card = getattr(action, "card", None)
    return card if isinstance(card, Card) else None


def grouped_moves(view: View[Any], areas: Sequence[Area], words: Words) -> Iterator[MoveGroup]:
    """A card stands for a move if the seat holds it, and no other move names it."""
    held = {card for area in areas if area.is_played_from for card in area.cards}
    uses = Counter(map(_card_of, view.legal_actions))
    # A call of a card, as for a partner, is no move with that card, even if the seat holds it.
    strangers = {type(each) for each in view.legal_actions if _card_of(each) not in {None, *held}}
    kinds: dict[tuple[type, bool], dict[Action, Move]] = {}
    for action in view.legal_actions:
        card, label = _card_of(action), words.say(action)
        is_on_a_card = card in held and uses[card] == 1 and type(action) not in strangers
        short = words.of_class("short", action) or label
        move = Move(text=str(action), label=label, short=short, card=card if is_on_a_card else None)
        kinds.setdefault((type(action), is_on_a_card), {})[action] = move
    for (_, are_on_cards), moves in kinds.items():
        if are_on_cards or len(moves) <= MOST_IN_A_GROUP:
            yield MoveGroup("", tuple(moves.values()))
        else:
            yield from _cut_up(moves, words)


def _cut_up(moves: dict[Action, Move], words: Words) -> Iterator[MoveGroup]:
    """By the first field of each action, such as a bid's size or a card's suit, or else in runs."""
    groups: dict[object, list[Action]] = {}
    for action in moves:
        first = next(iter(facts_of(action).values()), None)
        key = (first.suit or first) if isinstance(first, Card) else first
        groups.setdefault(key, []).append(action)
    if 1 < len(groups) <= MOST_IN_A_GROUP:
        for key, actions in groups.items():
            title = words.of_class("groups", actions[0]) or words.say(key)
            yield MoveGroup(title, tuple([moves[action] for action in actions]))
        return
    every = tuple(moves.values())
    for start in range(0, len(every), RUN):
        run = every[start : start + RUN]
        yield MoveGroup(words.entry("run", first=run[0].short, last=run[-1].short), run)


def prompt(view: View[Any], words: Words) -> str:
    if view.turn is None:
        return words.entry("match_over")
    if view.seat is None or (view.turn != view.seat and not cards_owed(view)):
        return words.entry("waiting", seat=view.turn)
    receiver = (view.seat + getattr(view.details, "pass_offset", 0)) % len(view.scores)
    task = words.choice("tasks", _task(view), {"count": cards_owed(view), "to": receiver})
    if view.legal_actions:
        task = words.of_class("tasks", view.legal_actions[-1]) or task
    return words.entry("your_turn", task=task)


def _task(view: View[Any]) -> str:
    details = view.details
    if not isinstance(details, Details):
        return "other"
    if details.phase == "play":
        return "play" if details.to_play == view.seat else "dummy"
    if details.phase != "auction":
        return details.phase
    if any(isinstance(call, Bid) for call in view.legal_actions):
        return "bid"
    return "call" if None in map(tricks_bid, view.legal_actions) else "forecast"


def why_dimmed(view: View[Any], areas: Sequence[Area], words: Words) -> dict[Card, str]:
    """While the seat is to choose a card: each one in an open hand that it may not, and why."""
    allowed = {_card_of(action): action for action in view.legal_actions}
    example = next((action for card, action in allowed.items() if card), None)
    held = [card for area in areas if area.place == "hand" for card in area.cards]
    if example is None or not {*allowed} <= {None, *held}:
        return {}
    kind, reasons = type(example), {}
    listed = {_card_of(each): each for each in view.rules.all_actions if type(each) is kind}
    for card in held:
        if card not in allowed:
            refusal = view.rules.explain(view, listed[card]) if card in listed else None
            reasons[card] = words.say(refusal) if refusal else words.entry("not_that_card")
    return reasons
