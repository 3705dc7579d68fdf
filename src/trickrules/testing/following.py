"""Checks for trick games. They go by the terms of a `CardPlay`, or by `hand` and `trick` zones."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import pairwise

from trickrules import Card, Game
from trickrules.core.cards import spell
from trickrules.testing.chance import current_deal
from trickrules.testing.reading import (
    card_play_of,
    hands_of,
    known_to,
    name,
    require,
    rng_for,
    viewers,
    zones_of,
)
from trickrules.tricks import CardPlay, Play, TrickGame
from trickrules.tricks.card_play import any_play, duties_in_force
from trickrules.tricks.duties import allowed_cards, demanded_cards
from trickrules.tricks.terms import plain_terms

SAMPLES = 12  # For each seat, at each position checked.


def follows_suit(game: Game) -> None:
    """A player who holds the suit led may play no other, unless the game's terms say otherwise."""
    if plays := [action for action in game.legal_actions if isinstance(action, Play)]:
        play = _position(game)
        allowed = play.legal_plays()
        for action in plays:
            if action not in allowed:
                raise AssertionError(
                    f"Seat {play.turn} may {action} to [{spell(play.trick)}], "
                    f"holding {spell(play.hand(play.turn))}."
                )


def samples_keep_voids(game: Game) -> None:
    """No sample gives a player a card that its play has shown it to lack."""
    require(game.rules.can_sample, "These rules have no `sample`, so leave this check out.")
    voids, rng = _voids(game), rng_for(game)
    for seat in viewers(game) if any(voids.values()) else ():
        view = game.view(seat)
        for _ in range(SAMPLES):
            for holder, hand in hands_of(zones_of(Game.sample(view, rng))).items():
                for card in sorted(voids[holder].intersection(hand)):
                    raise AssertionError(
                        f"A sample for {name(seat)} gives {card} to seat {holder}, which has none."
                    )


def _position(game: Game) -> CardPlay:
    """Where a card is to be played. With no `CardPlay` in the state, plain terms are taken."""
    if play := card_play_of(game):
        return play
    view, seats = game.reveal(), range(game.rules.players)
    hands = [view.zone("hand", seat).cards for seat in seats]
    cards = {action.card for action in game.legal_actions if isinstance(action, Play)}
    # The cards on offer are the seat's own, or else a dummy's.
    own = game.turn or 0
    turn = next((seat for seat in (own, *seats) if cards.issubset(hands[seat])), own)
    return any_play(hands, turn, plain_terms(tuple(game.rules.pack)), view.zone("trick").cards)


def _voids(game: Game) -> defaultdict[int | None, set[Card]]:
    """By seat, the cards that everyone knows it does not hold."""
    voids: defaultdict[int | None, set[Card]] = defaultdict(set)
    pack, deal = set(game.rules.pack), current_deal(game)
    for (before, earlier), (after, zones) in pairwise((each, zones_of(each)) for each in deal):
        kept = {seat: Counter(hand) for seat, hand in hands_of(earlier).items()}
        if isinstance(action := after.last_action, Play):
            play = _position(before)
            voids[play.turn] |= {card for card in pack if _would_forbid(card, action.card, play)}
            kept.get(play.turn, Counter()).subtract([action.card])
        for seat, hand in hands_of(zones).items():
            if gained := set(Counter(hand) - kept.get(seat, Counter())):
                # An unseen card may fill any void. On plain rules so may any card, since that is
                # all that `CardPlay.sample` can be told of a draw.
                is_seen = isinstance(game.rules, TrickGame) and gained <= known_to(None, earlier)
                voids[seat] = voids[seat] - gained if is_seen else set()
    return voids


def _would_forbid(held: Card, played: Card, play: CardPlay) -> bool:
    """Whether any hand with one card would have been forbidden to play the other."""
    duties, ranking = duties_in_force(play), play.terms.ranking
    # A duty that exempts the card played may bind the hand, and so spare it a later one.
    exempting = [duty for duty in duties if played in duty.exempt]
    thirds = [card for duty in exempting for card in demanded_cards(duty, play.trick, ranking)]
    return all(
        played not in allowed_cards((held, played, third), duties, play.trick, ranking)
        for third in (held, *thirds)
    )
