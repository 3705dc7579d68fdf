"""The public names are a promise: to remove one is a break, which the changelog must list."""

from importlib import import_module

import attrs
import pytest

import trickrules as tr
from tests.support import ROOT, python

PUBLIC = {
    "trickrules": """
        Acted Action Audience BotError Card CardError Cards CardsLike CustomCard CustomSuit
        Decks EVERYONE Event Game
        GameEnded IllegalActionError Json MatchRules PACK_52 PACK_54 PublicEvent Rank RecordError
        Refusal Rules Scene ScoreRow SetupError Suit Table TrickRulesError View Zone ZoneView
        available_games dumps find_rules load load_table loads loads_table new_game parse_cards
        rule_module rules_text sample_zones save say set_up to_data to_svg
    """,
    "trickrules.options": """
        Option choice configure describe flag number numbers one_a_seat seat vary whole_number
    """,
    "trickrules.tricks": """
        AllPassed AuctionWon Bid Bidding BonusAwarded Call CallSealed Called CardDiscarded CardDrawn
        CardKept CardPassed CardPickedUp CardPlay CardPlayed CardTurnedUp CardsReceived CardsShown
        Contract Deal DealResult DealScored DealStarted DeclaredDeal Details Discard Duty
        FOLLOW_SUIT Finished HEAD_THE_TRICK HandDealt LeadGiven OVERTRUMP PLAY_A_TRUMP Pass PassCard
        Play Playing Ranking Score Terms ThrownIn TieBreak Trick TrickGame TrickSetAside TrickWon
        Undertaking deal_events deal_hands explain_play stack_hands trick_winner
    """,
    "trickrules.bots": """
        Bot LEVELS SearchBot TrickBot bot_at choices default_bot random_bot
    """,
    "trickrules.scenes": """
        Area Face Grid Move MoveGroup Plate ResultLine Scene
    """,
    "trickrules.scorekeeping": """
        Ask Scorer Tally read_cards read_numbers scorer_for
    """,
    "trickrules.simulate": """
        Estimate Figure Finding MatchError Report Standing Study TournamentReport play_match
        simulate study tournament
    """,
    "trickrules.rl": """
        Env env
    """,
    "trickrules.testing": """
        ConformanceError action_texts_read_back apply_agrees_with_legal_actions bots_finish
        calls_stay_sealed cards
        cards_are_conserved catalogues_are_complete check_rules deals_are_fresh decks engine_agrees
        events_agree follows_suit games games_never_change hands hands_are_private
        last_trick_is_shown nothing_leaks partners_stay_secret
        records_load refusals_are_true same_seed_same_match samples_agree
        samples_keep_voids state_machine states_are_frozen tricks turn_agrees_with_legal_actions
        variants views_are_data
    """,
    "trickrules.games.pickle": """
        Pickle rule_of_thumb_bot
    """,
    "trickrules.games.highlow_cross": """
        Dealt Details Finished HighLowCross Pile PileLaid RoundResult RoundScored RoundStarted Score
        State Term TurnedUp score_round
    """,
    "trickrules.games.spades": """
        Bid Spades
    """,
    "trickrules.games.euchre": """
        Euchre Making NameTrump
    """,
    "trickrules.games.hearts": """
        Hearts
    """,
    "trickrules.games.bridge": """
        Bridge Contract Details Double Redouble double_dummy to_pbn
    """,
    "trickrules.games.schnapsen": """
        Close Closing Exchange Marry Schnapsen
    """,
    "trickrules.games.skat": """
        Bid Contract NameGame PlayHand Skat Take Yes
    """,
    "trickrules.games.napoleon": """
        Bid CallCard Contract Napoleon
    """,
    "trickrules.games.tarot": """
        Bid Contract Details Handful TRUMPS Tarot
    """,
    "trickrules.analysis": """
        Advice Outcome advise evaluate solve
    """,
}
MEMBERS = {
    tr.Game: """
        actions apply check decks events history is_over is_sampled last_action legal_actions new
        previous reveal rules sample score_sheet scores seed sides state step turn view winners
    """,
    tr.Table: """
        apply bots game is_bots_turn level log names people play_bot play_bots rematch scene undo
        version
    """,
    tr.View: """
        details legal_actions recap rules scores seat step turn winners zone zones
    """,
    tr.Rules: """
        advance all_actions can_sample details events explain has_to_follow_suit legal_actions
        opening_events pack players recap sample scores start turn winners zones
    """,
    tr.Card: """
        index is_joker is_red label name parse rank suit
    """,
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names_of_a_module(name):
    module = import_module(name)
    assert sorted(module.__all__) == PUBLIC[name].split()
    assert all(hasattr(module, each) for each in module.__all__)


@pytest.mark.parametrize("cls", MEMBERS)
def test_the_public_members_of_a_class(cls):
    names = {*dir(cls), *(attrs.fields_dict(cls) if attrs.has(cls) else ())}
    assert sorted(name for name in names if not name.startswith("_")) == MEMBERS[cls].split()


def test_a_users_program_and_plug_in_run_and_have_real_types(tmp_path):
    scripts = [ROOT / "tests/typed_user.py", ROOT / "tests/typed_plugin.py"]
    for script in scripts:
        python(script)
    checked = python("-m", "mypy", "--strict", "--disallow-any-expr", *scripts, cwd=tmp_path)
    assert checked.startswith("Success")
