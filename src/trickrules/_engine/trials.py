"""Try actions on guesses at the unseen cards, and play each out to the end of the deal."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from math import exp, inf
from operator import sub
from random import Random
from typing import Any, NamedTuple, TypeAlias

from trickrules import Action, Cards, Game, View
from trickrules._engine.heuristics import Heuristics
from trickrules._engine.payoff import Basis
from trickrules._engine.playout import Ending, Model, Models
from trickrules._engine.sides import Match, Scored, Side, is_past
from trickrules._engine.solver import DealSolver, Effort, Solver, TooLongError
from trickrules.core.game import origin_of
from trickrules.core.rules import sides_of
from trickrules.tricks import Bidding, Contract, Play, Playing
from trickrules.tricks.contracts import called_cards
from trickrules.tricks.game import sampler_for
from trickrules.tricks.knowledge import Known
from trickrules.tricks.sampling import Zones
from trickrules.tricks.states import State, card_play_of

Plan: TypeAlias = tuple[Action, ...]
"""An action, and any calls that the same seat means to make after it."""
Reader: TypeAlias = Callable[[View[Any]], Callable[[Sequence[Cards]], float]]
"""From a view, a function that says how likely some hands are, as they were dealt."""
_Endings: TypeAlias = dict[object, Ending]

CANDIDATES = 3  # For each guess in the play. The auction, where bids say more, takes four times it.
SPREAD = 1.0  # By about how many tricks a hand's looks and its bid differ.
# What other work costs, in cards played out. So does a card, if the score needs more than counts.
GUESS_COST, TRIAL_COST, STEP_COST, SOLVER_COST = 25, 10, 35, 8
CARD_COST = {Basis.WHOLE_PLAY: 8, Basis.HOLDERS: 3}
# An ending is played exactly from this many cards, if that takes no more than so many positions.
ENDING, ENDING_POSITIONS = 9, 1000
LONGEST_DEAL = 1000
# A sample, and an action that scores and deals again, each take about as long as ten plain steps.
SAMPLE_STEPS = SCORING_STEPS = 10
CARDS_A_STEP = 10  # The engine plays out about this many cards in the time of one step.


class Suggestion(NamedTuple):
    """What a bid suggests: that the hands of some seats look worth from `low` to `high` tricks."""

    seats: tuple[int, ...]
    worth: Callable[[Cards], float]
    low: float
    high: float = inf


class Guess(NamedTuple):
    """Each seat's cards, and the whole state, which is built only if it is asked for."""

    hands: Sequence[Cards]
    state: Callable[[], Any]


class Guesses:
    """Each guess is one of a few samples, chosen by how well its hands fit their bids."""

    def __init__(
        self, view: View[Any], heuristics: Heuristics, example: State[Any], reads: Reader | None
    ) -> None:
        self.view, self.heuristics, rules = view, heuristics, view.rules
        # A game with a `sample` of its own may know more than the standard sampler does.
        usual = sampler_for(view)
        self.sampler = usual if rules.sample(view, Random(0)) == usual.draw(Random(0)) else None
        play = card_play_of(example)
        self.played = [play.seen_to_play(seat) for seat in range(rules.players)]
        # A call tells of the hand as dealt, which a position that was set up does not hold.
        is_partial = play.tally.tricks_before_set_up
        self.own_fit = reads(view) if reads and not is_partial else None
        suggestions = () if is_partial or self.own_fit else self._suggestions(example)
        self.suggestions = [each for each in suggestions if each.seats != (view.seat,)]
        more = 4 if isinstance(example, Bidding) else 2 if self.own_fit else 1
        self.candidates = CANDIDATES * more if self.suggestions or self.own_fit else 1

    def _suggestions(self, state: State[Any]) -> Iterator[Suggestion]:
        heuristics, claims = self.heuristics, {}
        size, hands = self.view.rules.cards_dealt(state.deal.number), card_play_of(state).hands
        is_as_dealt = state.deal.known == Known() and {*map(len, hands)} == {size}
        if not (likely := heuristics.standing(state)):
            return
        if not isinstance(contract := likely.deal.contract, Contract):
            for seat, bid in enumerate(self.view.details.bids):
                if bid is not None:
                    yield Suggestion((seat,), heuristics.worth(likely), bid, bid)
        # Earlier calls can be tried again only if they moved no cards.
        elif isinstance(state, Bidding) and is_as_dealt:
            for place, called in enumerate(state.auction):
                before = Bidding(state.deal, state.auction[:place], state.hands)
                if claim := heuristics.claim(before.give_turn(called.seat), called.call):
                    claims[called.seat] = claim
        elif (claim := heuristics.claim_of(likely)) and self.view.details.auction:
            claims[contract.declarer] = claim
        for seat, claim in claims.items():
            if claim.helpers and seat != self.view.seat:
                yield Suggestion(self.view.rules.side(seat), claim.worth, claim.tricks)
            # Nobody bids on a partner's cards alone.
            own_part = claim.share + 1 if claim.helpers else claim.tricks
            yield Suggestion((seat,), claim.worth, own_part)

    def draw(self, rng: Random) -> Guess:
        seats = range(len(self.played))
        if not (sampler := self.sampler):
            state = self.view.rules.sample(self.view, rng)
            return Guess([state.hand(seat) for seat in seats], lambda: state)
        deals = [sampler.zones.draw(rng) for _ in range(self.candidates)]
        if len(deals) > 1:
            deals = rng.choices(deals, [*map(self._fit, deals)])
        hands = [deals[0]["hand", seat] for seat in seats]
        return Guess(hands, cache(lambda: sampler.state_with(deals[0], rng)))

    def _fit(self, zones: Zones) -> float:
        if self.own_fit:
            hands = [zones["hand", seat] + played for seat, played in enumerate(self.played)]
            return self.own_fit(hands) + 1e-200  # Some sample must be chosen, even if none fits.
        misfit = 0.0
        for seats, worth, low, high in self.suggestions:
            tricks = sum([worth(zones["hand", seat] + self.played[seat]) for seat in seats])
            misfit += max(0, low - tricks, tricks - high) ** 2
        return exp(-min(misfit / 2 / SPREAD**2, 500))


class Trials:
    """Trials for the seat to act in a trick game. `spent` counts the work, in cards played out."""

    def __init__(
        self,
        view: View[Any],
        rng: Random,
        own_bot: Callable[[Any, Random], Any] | None = None,
        *,
        is_for_the_match: bool = False,
        reads: Reader | None = None,
    ) -> None:
        self.view, self.rules, self.rng, self.own_bot = view, view.rules, rng, own_bot
        self.seat, self.spent = view.turn or 0, 0
        sample: Game[Any] = Game.sample(view, rng)
        self.origin, self.example = origin_of(sample), sample.state
        deal = self.example.deal
        self.match = Match.of(view.rules, deal, self.seat) if is_for_the_match else None
        self.models = Models(view.rules)
        self.heuristics = Heuristics(self.models, self.origin.decks)
        self.guesses = Guesses(view, self.heuristics, self.example, reads)
        self.effort = Effort(inf)
        self.solver_for = cache(partial(Solver, effort=self.effort))
        self.is_ending = sum(zone.count for zone in view.zones if zone.name == "hand") <= ENDING
        side = Side.of(view.rules, self.example, self.seat).playing_for(self.match, None)
        self.margin_of_no_score = side.margin([0] * view.rules.players)
        # If only cards are left to play, all the guesses share a model and a position.
        self.model: Model | None = None
        if isinstance(self.example, Playing):
            self.position, model = self.models.position(self.example), self.models.of(self.example)
            self.model = model if model.is_only_card_play else None

    def equivalents(self) -> dict[Action, Action]:
        """Each legal action, mapped to one that is surely as good, so that only that is tried."""
        models, state, model = self.models, self.example, self.model
        if model:  # One play-out shows much of what the score goes by.
            play_out = partial(models.play_out, model, self.position)
            models.on_a_true_basis(lambda: models.payoff(state).of(*play_out()))
        if not model or models.basis is Basis.WHOLE_PLAY:
            return {action: action for action in self.view.legal_actions}
        position, tally = self.position, state.play.tally
        tables, hand = position.tables, position.hands[position.turn]
        gone = tables.hand(sum(tally.taken, tally.out))
        same = position.equivalents(position.legal(), others=~(hand | gone))
        return {Play(tables.cards[one]): Play(tables.cards[other]) for one, other in same.items()}

    def run(self, plans: Sequence[Plan]) -> tuple[list[float], list[Scored]]:
        """Try each plan on one new guess: its margin and, if it went by the rules, its score."""
        guess = self.guesses.draw(self.rng)
        self.spent += GUESS_COST * (1 + self.guesses.candidates)
        return self.models.on_a_true_basis(partial(self._results, guess, plans))

    def _results(self, guess: Guess, plans: Sequence[Plan]) -> tuple[list[float], list[Scored]]:
        if isinstance(self.example, Playing) and not self.own_bot:
            actions = [plan[0] for plan in plans]
            if self.model:
                return self._on_the_position(guess, self.model, actions), []
            if self.is_ending and (margins := self._solved(guess.state(), actions)):
                return margins, []
        endings: _Endings = {}
        scores = [self._through_the_rules(guess.state(), plan, endings) for plan in plans]
        return [each.margin(self.match) for each in scores], scores

    def _on_the_position(self, guess: Guess, model: Model, actions: Sequence[Any]) -> list[float]:
        models, side = self.models, Side.among(self.view.details.sides, self.seat)
        if called_cards(self.example.deal.contract):  # Each guess has its own partners.
            side, model = Side.of(self.rules, guess.state(), self.seat), models.of(guess.state())
        side = side.playing_for(self.match, self.example.deal.contract)
        # If the score goes by counts, the guess need not be made into a state.
        payoff = model.payoff if models.basis is Basis.COUNTS else models.payoff(guess.state())
        position = self.position.dealt(guess.hands)
        cards, searched = sum(map(int.bit_count, position.hands)), self.effort.spent
        choices = [position.after_card(action.card) for action in actions]
        if cards <= ENDING:
            margins = [self.solver_for(side).value(each, payoff) for each in choices]
        else:
            margins = [side.margin(payoff.of(*models.play_out(model, each))) for each in choices]
        self.spent += (cards * CARD_COST.get(self.models.basis, 1) + TRIAL_COST) * len(actions)
        self.spent += SOLVER_COST * (self.effort.spent - searched)
        return margins

    def _solved(self, state: State[Any], actions: Sequence[Action]) -> list[float]:
        """The exact margins or, if they take too long to find, none now or later."""
        solver = DealSolver(Game(self.origin, state, self.view.step), ENDING_POSITIONS, self.match)
        try:
            margins = [solver.value(action) for action in actions]
        except TooLongError:
            margins, self.is_ending = [], False
        self.spent += STEP_COST * solver.effort.spent
        return margins

    def _through_the_rules(self, start: State[Any], plan: Plan, endings: _Endings) -> Scored:
        """Go by the plain rules, until only cards are left to play."""
        state: Any = start
        rules, auction, later = self.rules, list[Bidding](), [*plan]
        for steps in range(LONGEST_DEAL):
            is_in_play = steps and isinstance(state, Playing) and not self.own_bot
            if is_in_play and (model := self.models.of(state)).is_only_card_play:
                return self._played_out(state, model, endings, auction)
            legal = tuple(rules.legal_actions(state)) if steps else self.view.legal_actions
            if later and later[0] in legal and rules.turn(state) == self.seat:
                action: Any = later.pop(0)
            elif self.own_bot:
                game: Game[Any] = Game(self.origin, state, self.view.step + steps)
                action = game.apply(self.own_bot(game.view(game.turn), self.rng)).last_action
            else:
                auction += [state] if isinstance(state, Bidding) else []
                action = self.heuristics.choose(state, legal, later)
            state = self.heuristics.after(state, action)
            is_slow = isinstance(action, Play) and isinstance(start, Bidding)
            self.spent += STEP_COST * (2 if is_slow else 1)
            if is_past(start, state):
                break
        return Scored.between(rules, start, state, self.seat)

    def _played_out(
        self, state: Playing[Any], model: Model, endings: _Endings, auction: Sequence[Bidding]
    ) -> Scored:
        # Contracts with the same terms and goals are played alike, so one play-out serves them all.
        play, goals = state.play, [(goal[0], goal.side) for goal in model.goals]
        key, cards = (play, *goals), len(play.hands[play.turn]) * len(play.hands)
        if not (ending := endings.get(key)):
            ending = endings[key] = self.models.play_out(model, self.models.position(state))
            self.spent += cards + TRIAL_COST
        self.spent += cards * (CARD_COST.get(self.models.basis, 1) - 1)
        if doubled := self._doubled(state, ending[0], auction):
            state = Playing(doubled.deal, state.play)
        points = self.models.payoff(state).of(*ending)
        return Scored(model.goals[self.seat].side, state.deal.contract, ending[0], points)

    def _doubled(
        self, state: Playing[Any], won: Sequence[int], auction: Sequence[Bidding]
    ) -> Playing[Any] | None:
        """A contract that goes well down is taken to be doubled, if the game has such a call."""
        if not isinstance(contract := state.deal.contract, Contract):
            return None
        side = self.rules.side(contract.declarer)
        chances = [each for each in auction[-len(won) + 1 :] if each.turn not in side]
        if not chances or sum([won[seat] for seat in side]) >= contract.tricks - 1:
            return None
        calls = self.rules.legal_actions(chances[-1])
        doubles = [self.heuristics.doubled(chances[-1], call) for call in calls]
        return next(filter(None, reversed(doubles)), None)


class RandomTrials:
    """Trials for any game, played on at random until the scores change, or for `horizon` steps."""

    def __init__(self, view: View[Any], rng: Random, horizon: int = 200) -> None:
        self.view, self.rng, self.horizon = view, rng, horizon
        self.side = Side.among(sides_of(view.rules), view.turn or 0)
        self.spent = 0  # In the unit of `Trials`.
        self._wins, self._margins = Counter[Action](), defaultdict[Action, float](float)

    def run(self, actions: Sequence[Action]) -> list[float]:
        """The margin that each action ends in, all on the same cards, so that luck cancels out."""
        sample, margins = Game.sample(self.view, self.rng), []
        self.spent += CARDS_A_STEP * SAMPLE_STEPS
        for action in actions:
            end, last_step = sample.apply(action), self.view.step + self.horizon
            while not end.is_over and end.step < last_step and end.scores == self.view.scores:
                end = end.apply(self.rng.choice(end.legal_actions))
            margins.append(self.side.margin([*map(sub, end.scores, self.view.scores)]))
            self._wins[action] += self.side.seat in end.winners
            self._margins[action] += margins[-1]
            self.spent += CARDS_A_STEP * (end.step - self.view.step + SCORING_STEPS)
        return margins

    def merit(self, action: Action) -> tuple[int, float]:
        """How many matches an action has won so far, and its margins added up."""
        return self._wins[action], self._margins[action]
