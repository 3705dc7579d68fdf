"""Checks for trick games, which read the zones `hand` and `trick`."""

from trickrules import Game, Suit
from trickrules.cards import spell
from trickrules.testing.replay import current_deal, name, require, rng_for, viewers
from trickrules.tricks import Play, follow_suit


def follows_suit(game: Game) -> None:
    """A player who holds the suit led may play no other."""
    plays = [action.card for action in game.legal_actions if isinstance(action, Play)]
    if plays:
        view = game.view(game.turn)
        hand, trick = view.zone("hand", game.turn).cards, view.zone("trick").cards
        allowed = follow_suit(hand, trick[0].suit if trick else None)
        for card in plays:
            require(
                card in allowed,
                f"Seat {game.turn} may play {card} to [{spell(trick)}], holding {spell(hand)}.",
            )


def samples_keep_voids(game: Game) -> None:
    """No sample gives a player a suit that it has failed to follow in this deal."""
    deal, _ = current_deal(game)
    voids: set[tuple[int | None, Suit | None]] = set()
    for before, action in zip(deal, game.actions[deal[0].step :], strict=False):
        if isinstance(action, Play):
            trick = before.view(None).zone("trick").cards
            if trick and trick[0].suit not in (None, action.card.suit):
                voids.add((before.turn, trick[0].suit))
    rng = rng_for(game)
    for seat in viewers(game):
        for zone in Game.sample(game.view(seat), rng).reveal().zones:
            for card in zone.cards if zone.name == "hand" else ():
                require(
                    (zone.owner, card.suit) not in voids,
                    f"A sample for {name(seat)} gives {card} to seat {zone.owner}, which has none.",
                )
