"""A game with a package of its own, since a catalogue speaks for a whole package."""

from tests.toy import Toy


class TongueTied(Toy):
    pass
