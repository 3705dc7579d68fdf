"""The model of a card game. Users import its names from `trickrules`.

Read the files in this order. They use `Refusal` and the errors from `trickrules.errors`, and
helpers from `_support`, which check arguments and read or write text. Printing or drawing imports
more, but playing does not. Skip the annotations of `self`, which are for type checkers.

1. `cards`: what a card is. The rest of that file, and `custom_cards`, can wait.
2. `shuffle`: where all chance comes from.
3. `zones`: where cards lie, and who sees them.
4. `actions` and `events`: what a player does, and what a player is told.
5. `view`: all that one seat knows.
6. `rules`: what a game must say about itself.
7. `game`: a match, as an immutable value. `Game.apply` is the heart of the library.
8. `sheet` and `sampling`: a match's score sheet, and dealing the cards that a view hides.
9. `option_values` and `rule_modules`: a game's options, and how house rules combine.
"""
