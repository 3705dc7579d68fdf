"""The ways in which people write cards, moves, numbers and lists, each read in one way."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress

from trickrules.errors import SetupError

_SUITS = {"c": "club ♣ ♧", "d": "diamond ♦ ♢", "h": "heart ♥ ♡ ❤", "s": "spade ♠ ♤"}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SHORT = {word: letter for letter, words in _SUITS.items() for word in words.split()}
_SHORT |= {word: str(number) for number, word in enumerate(_NUMBERS, start=2)}
_SHORT |= {word: word[0] for word in ("clubs", "diamonds", "hearts", "spades")}
_SHORT |= {word: word[0] for word in ("jack", "queen", "king", "ace")}
# A number, a word or a sign. Emoji selectors, zero-width spaces and byte-order marks are skipped.
_TOKEN = re.compile(r"\d+|[^\W\d]+|[^\s\ufe0e\ufe0f\u200b\ufeff]")
_PHRASES = (
    (re.compile(r"\b(no (- )?|no)trumps?\b|\bn t\b"), "nt"),
    (re.compile(r"\b(red joker|r j)\b"), "rj"),
    (re.compile(r"\b(black joker|b j)\b"), "bj"),
    (re.compile(r"\b10 (of )?([cdhs])\b"), r"t\2"),
    (re.compile(r"\b([2-9tjqka]) (of )?([cdhs])\b"), r"\1\3"),
)

_JAPANESE = {
    "クラブ": "clubs",
    "クローバー": "clubs",
    "ダイヤモンド": "diamonds",
    "ダイヤ": "diamonds",
    "ダイア": "diamonds",
    "ハート": "hearts",
    "スペード": "spades",
    "ジャック": "jack",
    "クイーン": "queen",
    "キング": "king",
    "エース": "ace",
    "ジョーカー": "joker",
    "赤": "red",
    "レッド": "red",
    "黒": "black",
    "ブラック": "black",
    "ノートランプ": "no trump",
    "パス": "pass",
    "ビッド": "bid",
    "プレイ": "play",
    "ダブル": "double",
    "リダブル": "redouble",
    "の": "of",
    "と": "and",
}
_PLAYING_CARD = "[\U0001f0a0-\U0001f0df]"
_FOREIGN = re.compile("|".join([*sorted(_JAPANESE, key=len, reverse=True), _PLAYING_CARD]))
# An `a` is an ace, unless a word follows that is no suit: `a ten of hearts`, `a joker`.
_ARTICLE = re.compile(
    r"(?i)(?<!\S)(?:the|an|a(?= +(?!of|club|diamond|heart|spade)(?:jack|black|[a-z]*[eiou]))) +"
)
_LOOSE_PHRASES = (
    (re.compile(r"^p\b"), "pass"),
    (re.compile(r"(?<=\d )n\b"), "nt"),
    (re.compile(r"\b(?:(r)ed|(b)lack) (?:of )?joker\b"), r"\1\2j"),
    *_PHRASES[:3],
    # One pass from the left, so that the 4 of `H 4 S 5` goes with the hearts.
    (
        re.compile(r"\b(?:(\d+|[tjqka]) ?(?:of )?([cdhs])|([cdhs]) ?(?:of )?(\d+|[tjqka]))\b"),
        r"\1\4\2\3",
    ),
    (re.compile(r"\b10(?=[cdhs]\b)"), "t"),
    (re.compile(r"\b(\d+) of (\w+?)s?\b"), r"\2 \1"),  # The 21 of trumps is trump 21.
)

_JOKER = "(?P<joker>[rb]j|(?:red|black)(?:of)?joker)"
_RANK, _SUIT = "(?P<rank>[2-9tjqka])", "(?P<suit>[cdhs])"
_ORDERS = [
    re.compile(f"(?:and)?(?:{first}(?:of)?{second}|{_JOKER})")
    for first, second in ((_RANK, _SUIT), (_SUIT, _RANK))
]
_LONGEST_NAME = 5  # In words.
_HOLDING = re.compile("[-\u2013\u2014]|[2-9tjqka]*")
_SUIT_AND_HOLDING = re.compile(f"([cdhs]):?({_HOLDING.pattern})")
_RANK_FIRST = re.compile(f"{_RANK}{_SUIT}")
_BRIDGE_CALLS = {"d": "double", "dbl": "double"} | dict.fromkeys(("r", "rdbl", "redbl"), "redouble")


def normalise(text: str) -> str:
    """One spelling for the plain ways to type a thing: `Play 10♦` and `play TD` give the same.

    What it reads is a promise, so a new way of writing belongs in `loosen`.
    """
    return _rewrite(_tokens(text), _PHRASES)


def loosen(text: str) -> str:
    """As `normalise`, but also suit first, with articles, Japanese, Unicode cards, `3N`, `P`."""
    return _rewrite(_tokens(_in_english(text)), _LOOSE_PHRASES)


def in_full(text: str) -> str:
    """A call without its alert's `!`, and with `Dbl`, `d`, `Rdbl` or `r` spelt out.

    It comes before `loosen`, which could not tell `d` from `♦`.
    """
    call = unicodedata.normalize("NFKC", text).strip().rstrip("!").strip()
    return _BRIDGE_CALLS.get(call.casefold(), call)


def run_of_cards(text: str) -> list[str]:
    """The cards of `JHAHKH9C` or `ace of spades K ♥`, or none unless all of it is cards.

    Every rank comes first or every suit does, since `♠A K ♥` could be cut in two ways.
    """
    letters = _letters(text)
    for order in _ORDERS:
        cards = [*order.finditer(letters)]
        if "".join(card[0] for card in cards) == letters:
            return [
                (f"{card['joker'][0]}j" if card["joker"] else card["rank"] + card["suit"]).upper()
                for card in cards
            ]
    return []


def dotted_hand(text: str) -> list[str]:
    """The cards of `AKQ.JT9..5432`, from spades down to clubs, or none if it is no such hand."""
    holdings = _letters(_in_english(text).replace("10", "T")).split(".")
    if len(holdings) != 4 or not all(map(_HOLDING.fullmatch, holdings)):
        return []
    return _cards_of(zip("shdc", holdings, strict=True))


def hand_by_suits(words: Sequence[str]) -> list[str]:
    """The cards of `SAKQ2HJ54DT98C762` or `♠AKQ2 ♥- ♦T9`, or none if it is no such hand."""
    words = [_letters(_in_english(word).replace("10", "T")) for word in words]
    suits = _SUIT_AND_HOLDING.findall(letters := "".join(words))
    if not suits or _SUIT_AND_HOLDING.sub("", letters):
        return []
    # In `♠A K ♥` and `SA KH Q`, the king may be a heart.
    has_stray_suit = len(suits) < 4 and not suits[-1][1]
    return [] if has_stray_suit or any(map(_RANK_FIRST.fullmatch, words)) else _cards_of(suits)


def _cards_of(holdings: Iterable[tuple[str, str]]) -> list[str]:
    return [(rank + suit).upper() for suit, ranks in holdings for rank in ranks if rank.isalnum()]


def cut_out(text: str, known: Container[str]) -> Iterator[str]:
    """A text in parts: each longest run of words that loosens to a known one, and the rest."""
    words, between = text.split(), list[str]()
    while words:
        sizes = range(min(_LONGEST_NAME, len(words)), 0, -1)
        if size := next((n for n in sizes if loosen(" ".join(words[:n])) in known), 0):
            yield from (" ".join(between), " ".join(words[:size]))
            words, between = words[size:], []
        else:
            between.append(words.pop(0))
    yield " ".join(between)


def _tokens(text: str) -> list[str]:
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())
    return [_SHORT.get(token, token) for token in tokens]


def _letters(text: str) -> str:
    return "".join("t" if token == "10" else token for token in _tokens(_in_english(text)))


def _rewrite(tokens: list[str], phrases: tuple[tuple[re.Pattern[str], str], ...]) -> str:
    text = " ".join(tokens)
    for phrase, short in phrases:
        text = phrase.sub(short, text)
    return text


def _in_english(text: str) -> str:
    def translate(found: re.Match[str]) -> str:
        # Unicode calls 🂡 "PLAYING CARD ACE OF SPADES". A knight's name is then no card's.
        name = _JAPANESE.get(found[0]) or unicodedata.name(found[0], found[0])
        return f" {name.removeprefix('PLAYING CARD ')} "

    return _FOREIGN.sub(translate, _ARTICLE.sub("", unicodedata.normalize("NFKC", text)))


_GROUPED = re.compile(r"[+-]?(?!0)\d{1,3}(,\d{3})+")
_A_FEW_THOUSAND = re.compile(r"\b[1-9],\d{3}\b")  # `5,120` is two numbers, but not `1,200,1,250`.
_PART_OF_A_NUMBER = re.compile(r"0\d\d")
_BETWEEN = re.compile(r",?[\s;\N{IDEOGRAPHIC COMMA}]+")
_WORDS = {True: ("true", "yes", "on"), False: ("false", "no", "off"), None: ("none", "null")}


def read_word(text: str) -> object:
    """A whole number such as `1,000`, a word for true, false or none, or else the text itself."""
    word = _plain(text)
    with suppress(ValueError):
        return int(word.replace(",", "") if _GROUPED.fullmatch(word) else word)
    return next((value for value in _WORDS if word.lower() in _WORDS[value]), text.strip())


def split_list(text: str) -> list[str] | None:
    """The entries of a list, or `None` if it is unclear where one number ends and the next begins.

    A comma marks thousands where something else parts the entries, as in `1,200 950`. Where nothing
    else does it parts them, as in `120,150`.
    """
    words = [word for word in _BETWEEN.split(_plain(text).strip("[]() ")) if word]
    entries = []
    for word in words:
        if len(words) > 1 and _GROUPED.fullmatch(word):
            entries.append(word.replace(",", ""))
        elif len(_A_FEW_THOUSAND.findall(word)) > (len(words) == 1):
            return None
        else:
            entries += filter(None, word.split(","))
    return None if any(map(_PART_OF_A_NUMBER.fullmatch, entries[1:])) else entries


def unclear(name: str) -> SetupError:
    """The error for a list whose commas could be read in two ways."""
    advice = "Write each in one piece, as in 1200, with spaces between."
    message = f"{name} could be one number or several. {advice}"
    return SetupError.of_option(name, "option_is_ambiguous", message)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().replace("\N{MINUS SIGN}", "-")
