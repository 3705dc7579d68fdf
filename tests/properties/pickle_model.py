"""A model of Pickle: its rule book again, as plainly as it can be put, with nothing of the library.

`rules` is read only for its options. A trump is a suit's letter, or `NT`.
"""

from tests.properties.support import JOKERS, SUITS, of_suit, plays, rank, seats_from, suit

ORDER = ("2", "3", "4", "5", "6", "7", "8", "9", "joker", "T", "J", "Q", "K", "A")
MINIMUM_BID = {2: 4, 3: 3, 4: 2, 5: 2}
KEY_CARDS = {"5": 5, "T": 10, "J": 1, "Q": 2, "K": 3, "A": 4, "joker": 15}


def height(card):
    return ORDER.index(rank(card))


def side(rules, seat):
    return {seat, (seat + 2) % 4} if rules.partners else {seat}


def trumps(rules):
    return (*SUITS, "NT") if rules.no_trump else SUITS


def dealt(deck, players, dealer):
    """Each seat's ten cards."""
    order = seats_from(dealer + 1, players)
    return [set(deck[order.index(seat) : 10 * players : players]) for seat in range(players)]


def bids(rules, levels):
    return {f"bid {tricks} {trump}" for tricks in levels for trump in trumps(rules)}


def levels(rules, calls):
    """How many tricks the next seat may bid."""
    so_far = [int(call.split()[1]) for call in calls if call != "pass"]
    if not so_far:
        return range(MINIMUM_BID[rules.players], 11)
    return range(so_far[-1] + 1, 11 if rules.jump_bids else min(so_far[-1] + 2, 11))


def legal_calls(rules, calls):
    must_bid = rules.dealer_must_bid and calls == ["pass"] * (rules.players - 1)
    return bids(rules, levels(rules, calls)) | (set() if must_bid else {"pass"})


def legal_cards(hand, trick):
    return set(trick and of_suit(suit(trick[0]), hand)) or set(hand)


def winning_card(trick, trump):
    if of_suit(trump, trick):
        return max(of_suit(trump, trick), key=height)
    if set(trick) & set(JOKERS):
        return max(reversed(trick), key=height)  # `max` keeps the first of equals.
    return max(of_suit(suit(trick[0]), trick), key=height)


def points(rules, declarer, bid, won):
    """What each seat scores, if each won so many tricks."""
    seats, declarers = range(rules.players), side(rules, declarer)
    taken = [sum(won[each] for each in side(rules, seat)) for seat in seats]
    if taken[declarer] < bid:
        return [0 if seat in declarers else 5 * taken[seat] for seat in seats]
    made = 5 * bid + {8: 10, 9: 30, 10: 50}.get(bid, 0)
    if bid <= 7 or rules.high_bid_overtricks:
        made += 2 * (taken[declarer] - bid)
    return [made if seat in declarers else 0 for seat in seats]


def key_points(captured, trump):
    """What each seat's cards count in a tie-break."""
    played = [card for cards in captured for card in cards]
    lowest = min(of_suit(trump, played), key=height, default=None)
    return [
        sum(KEY_CARDS.get(rank(card), 0) for card in cards) + (15 if lowest in cards else 0)
        for cards in captured
    ]


def winners(rules, totals, captured, trump):
    """Who has won once a deal is played. If nobody has, the match goes on."""
    best = {seat for seat, total in enumerate(totals) if total == max(totals) >= rules.target}
    if best and best != side(rules, min(best)):
        counts = key_points(captured, trump)
        best = {seat for seat in best if counts[seat] == max(counts[each] for each in best)}
    return tuple(sorted(best)) if best and best == side(rules, min(best)) else ()


class Match:
    """A match that changes in place. `hands` gives the cards of each deal, from its dealer."""

    def __init__(self, rules, dealer, totals, hands):
        self.rules, self.totals, self.winners, self.next_hands = rules, tuple(totals), (), hands
        self.deals = 0
        self.deal(dealer)

    def deal(self, dealer):
        self.deals += 1
        self.dealer, self.turn = dealer, (dealer + 1) % self.rules.players
        self.hands, self.calls, self.trick = self.next_hands(dealer), [], []
        self.captured = [[] for _ in self.hands]
        self.declarer = None

    def legal(self):
        if self.winners:
            return set()
        if len(self.calls) < self.rules.players:
            return legal_calls(self.rules, self.calls)
        return set(plays(legal_cards(self.hands[self.turn], self.trick)))

    def apply(self, action):
        seat, self.turn = self.turn, (self.turn + 1) % self.rules.players
        if action.startswith("play"):
            self.play(seat, action.split()[1])
        else:
            self.call(seat, action)

    def call(self, seat, call):
        self.calls.append(call)
        if call != "pass":
            self.declarer, self.bid, self.trump = seat, int(call.split()[1]), call.split()[2]
        if seat == self.dealer and self.declarer is None:
            self.deal(self.dealer)
        elif seat == self.dealer:
            self.turn = self.declarer

    def play(self, seat, card):
        self.hands[seat].remove(card)
        self.trick.append(card)
        if len(self.trick) == self.rules.players:
            place = self.trick.index(winning_card(self.trick, self.trump))
            self.turn = (self.turn + place) % self.rules.players
            self.captured[self.turn] += self.trick
            self.trick = []
            if not self.hands[seat]:
                self.score()

    def score(self):
        won = [len(cards) // self.rules.players for cards in self.captured]
        gains = points(self.rules, self.declarer, self.bid, won)
        self.totals = tuple(total + gain for total, gain in zip(self.totals, gains, strict=True))
        self.winners = winners(self.rules, self.totals, self.captured, self.trump)
        if self.winners:
            self.turn = None
        else:
            self.deal((self.dealer + 1) % self.rules.players)
