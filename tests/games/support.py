"""Stacked deals, for the tests of the trick games."""

import trickrules as tr


def suit(letter, *, without=""):
    """A whole suit, as the text of a hand."""
    return " ".join(rank + letter for rank in "23456789TJQKA" if rank not in without)


def suits(letters):
    """A whole suit for each seat, in the order given."""
    return [suit(letter) for letter in letters]


def dealt(rules, hands, stock=""):
    """A match whose first deal has these hands, and these cards on top of what is left."""
    return tr.Game.new(rules, seed=0, decks=[rules.stack(hands) + tr.parse_cards(stock.split())])


def finish_deal(game):
    """Take the first legal action until the deal is over."""
    number = game.state.deal.number
    while not game.is_over and game.state.deal.number == number:
        game = game.apply(game.legal_actions[0])
    return game


def choices(game):
    """The legal actions, in a line."""
    return ", ".join(map(str, game.legal_actions))


def refusal(game, action):
    """The code and the message with which an action is refused."""
    refused = game.check(action)
    return refused and (refused.code, refused.message)
