from collections import Counter
from random import Random

import pytest

from partynight.engine.protocol import StaleMove, Table, TableSeat, TooFewPlayers
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules import NARRATOR, Options
from partynight.games.werewolf.rules.deal import NoModerator, UnplayableSet
from partynight.games.werewolf.rules.role_sets import Flaw, RoleCount, RoleSet
from partynight.games.werewolf.rules.roles import MYSTIC
from tests.games.werewolf.rules.table import MO, NOW, classic


def table_of(people, phoneless=(), watching=()):
    seats = (TableSeat(f"s{n}", n not in watching, n not in phoneless) for n in range(people))
    return Table(tuple(seats), host="s0")


def start(table, seed=0, **options):
    return werewolf.start(table, Options(**options), (), NOW, Random(seed))


def cards(state, table):
    views = {seat: werewolf.view(state, seat) for seat in table.players}
    return {seat: view.card.role.key for seat, view in views.items()}


def test_classic_deals_two_werewolves_a_moderator_a_mystic_and_villagers():
    table = table_of(8)
    dealt = Counter(cards(start(table), table).values())
    assert dealt == {"werewolf": 2, "moderator": 1, "mystic": 1, "villager": 4}


def test_classic_stays_as_printed_at_a_big_table():
    assert start(table_of(20)).role_set.werewolves == 2


def test_classic_needs_eight_people_with_the_moderator():
    with pytest.raises(TooFewPlayers) as refusal:
        start(table_of(7))
    assert (refusal.value.needed, refusal.value.present) == (8, 7)


def test_every_deal_is_uniform():
    table = table_of(8)
    tally = Counter(each for n in range(800) for each in cards(start(table, n), table).items())
    for role, expected in {"moderator": 100, "mystic": 100, "werewolf": 200}.items():
        assert all(abs(tally[seat, role] - expected) < 40 for seat in table.players)


def test_moderator_is_dealt_among_players_with_a_phone():
    table = table_of(9, phoneless=range(2, 8), watching=[8])
    assert {start(table, seed).moderator for seed in range(30)} == {"s0", "s1"}


def test_chosen_moderator_may_be_a_watcher_and_is_announced():
    view = werewolf.view(start(table_of(8, watching=[3]), moderator="s3"), None)
    assert (view.moderator, len(view.players)) == ("s3", 7)


@pytest.mark.parametrize("chosen", ["s3", "stranger"])
def test_chosen_moderator_must_be_here_with_a_phone(chosen):
    with pytest.raises(NoModerator):
        start(table_of(8, phoneless=[3]), moderator=chosen)


def test_five_people_are_enough_for_the_narrator_and_all_play():
    table = table_of(5)
    dealt = Counter(cards(start(table, moderator=NARRATOR), table).values())
    assert dealt == {"werewolf": 1, "mystic": 1, "villager": 3}
    with pytest.raises(TooFewPlayers):
        start(table_of(4), moderator=NARRATOR)


def test_narrator_needs_only_the_hosts_phone():
    assert len(start(table_of(6, phoneless=range(1, 6)), moderator=NARRATOR).players) == 6


def test_impossible_set_is_refused_before_the_deal_with_the_reason():
    with pytest.raises(UnplayableSet) as refusal:
        start(table_of(8), role_set=RoleSet((RoleCount(MYSTIC),)))
    assert refusal.value.flaws == (Flaw("no_werewolf"),)


@pytest.mark.parametrize("remedy", [Options(werewolves=1), Options(first_night_victim=False)])
def test_one_wrong_vote_loses_classic_with_eight_unless_a_remedy_is_taken(remedy):
    assert werewolf.lineup(table_of(8), Options()).one_wrong_vote_loses
    assert not werewolf.lineup(table_of(8), remedy).one_wrong_vote_loses


def test_moderator_sees_who_has_looked_and_need_not_wait_for_the_rest():
    game = classic()
    looks = {seat: game.move(seat, "seen") for seat in ("ben", "ana", "cy")}
    for seat, move in looks.items():
        game.send(seat, move)
    assert game.view(MO).yet_to_look == ("vic", "val", "van", "viv", "von", "vera")
    game.do(MO, "start_night")
    assert game.phase == "night"


def test_moderators_deal_screen_holds_no_players_role():
    view = classic().view(MO)
    assert view.secrets is None
    assert not any(player.role for player in view.players)


def test_pass_around_holds_one_card_and_no_other_secret_on_it_or_one_tap_away():
    game = classic(phoneless=["ben", "cy"])
    assert game.choices(MO, "hand_over") == ("ben", "cy")
    game.do(MO, "hand_over", "ben")
    view = game.view(MO)
    assert (view.handed_card.seat, view.handed_card.role.key) == ("ben", "werewolf")
    assert (view.handed_card.pack, view.card, view.secrets) == ((), None, None)
    assert game.offers(MO) == {"seen", "take_back"}
    assert game.view("ana").handed_card is None


def test_passing_the_phone_on_counts_as_having_looked_and_only_once():
    game = classic(phoneless=["ben", "cy"])
    game.do(MO, "hand_over", "ben")
    seen = game.move(MO, "seen")
    game.send(MO, seen)
    assert game.view(MO).handed_card.seat == "cy"
    game.do(MO, "take_back")
    game.do(MO, "hand_over", "cy")
    with pytest.raises(StaleMove):
        game.send(MO, seen)
    game.do(MO, "take_back")
    assert {"ben", "cy"} & set(game.view(MO).yet_to_look) == {"cy"}


def test_card_leaves_the_passed_phone_when_its_owner_goes():
    game = classic(phoneless=["vic"])
    game.do(MO, "hand_over", "vic")
    game.leave("vic")
    assert game.view(MO).handed_card is None
