from collections import Counter
from datetime import UTC, datetime
from random import Random

import msgspec
import pytest

from partynight.engine.protocol import IllegalMove, Move, StaleMove, Table, TableSeat, TooFewPlayers
from partynight.games.deal_only import rules as deal_only
from partynight.games.werewolf.rules.role_sets import RoleCount, RoleSet
from partynight.games.werewolf.rules.roles import BUILT_IN, Role

NOW = datetime(2026, 3, 14, 20, tzinfo=UTC)
MURDER = RoleSet((RoleCount(Role("butler", name="Butler")), RoleCount(BUILT_IN["cupid"], 2)))


class Game:
    """Ana is the host. Every state passes through JSON, as it does between requests."""

    def __init__(self, names="ana ben cy di", phoneless=(), seed=0, **options):
        self.seats = tuple(
            TableSeat(name, has_phone=name not in phoneless) for name in names.split()
        )
        options = deal_only.Options(MURDER, "Murder at Dinner", **options)
        self.state = deal_only.start(Table(self.seats, "ana"), options, (), NOW, Random(seed))

    def view(self, viewer=None):
        return deal_only.view(self.state, viewer)

    def do(self, actor, name, *targets, step=None):
        move = Move(name, step or self.view(actor).step, targets)
        state = deal_only.apply(self.state, actor, move, NOW, Random(0))
        self.state = msgspec.json.decode(msgspec.json.encode(state), type=deal_only.State)

    def reseat(self, without=None, host="ana"):
        table = Table(tuple(seat for seat in self.seats if seat.id != without), host)
        self.state = deal_only.reseat(self.state, table, NOW, Random(0))

    @property
    def results(self):
        return {placing.seat: placing.won for placing in deal_only.outcome(self.state)}


def test_any_set_is_dealt_unchecked_and_villagers_fill_the_rest():
    game = Game()
    dealt = Counter(game.view(seat.id).card.role.key for seat in game.seats)
    assert dealt == {"butler": 1, "cupid": 2, "villager": 1}
    assert game.view().game_name == "Murder at Dinner"


def test_any_card_of_a_long_deck_may_be_the_one_dealt():
    dealt = {Game("ana ben", seed=seed).view("ana").card.role.key for seed in range(20)}
    assert dealt == {"butler", "cupid"}
    assert Game("ana ben").view().spare_cards == 1


def test_another_role_can_fill_the_rest():
    game = Game("ana ben cy di ed", filler=BUILT_IN["cupid"])
    dealt = Counter(game.view(seat.id).card.role.key for seat in game.seats)
    assert dealt == {"butler": 1, "cupid": 4}


def test_a_secret_takes_two():
    with pytest.raises(TooFewPlayers):
        Game("ana")


@pytest.mark.parametrize("viewer", ["ana", "ben", "latecomer", None])
def test_view_depends_on_no_card_but_the_viewers_own(viewer):
    views = {Game(seed=seed).view(viewer) for seed in range(40)}
    assert len(views) == len({view.card for view in views})


def test_players_with_phones_say_that_they_have_looked_while_the_phone_goes_round():
    game = Game(phoneless=["di"])
    step = game.view("ben").step
    game.do("ana", "hand_over", "di")
    game.do("ben", "seen", step=step)
    assert [player.seat for player in game.view().players if player.seen] == ["ben"]
    assert game.view("ben").handed_card is None


def test_one_phone_passed_around_is_enough_and_never_holds_two_cards():
    game = Game(phoneless=["ben", "cy", "di"])
    game.do("ana", "hand_over", "ben")
    for seat in ("ben", "cy", "di", "ana"):
        view = game.view("ana")
        assert (view.card, view.handed_card.role) == (None, game.state.role(seat))
        assert view.handed_card.seat == seat
        game.do("ana", "seen")
    assert game.view("ana").handed_card is None
    assert all(player.seen for player in game.view().players)


def test_a_second_look_ends_with_asking_for_the_phone_back():
    game = Game(phoneless=["di"])
    game.do("ana", "hand_over", "di")
    game.do("ana", "seen")
    game.do("ana", "seen")
    game.do("ana", "hand_over", "di")
    game.do("ana", "seen")
    assert [move.name for move in game.view("ana").moves] == ["take_back"]


def test_resent_hand_over_does_not_show_the_card_again():
    game = Game(phoneless=["di"])
    step = game.view("ana").step
    game.do("ana", "hand_over", "di")
    game.do("ana", "take_back")
    with pytest.raises(StaleMove):
        game.do("ana", "hand_over", "di", step=step)


def test_only_the_host_turns_the_cards_up():
    game = Game()
    with pytest.raises(IllegalMove):
        game.do("ben", "turn_up")
    game.do("ana", "turn_up")
    assert all(player.role for player in game.view().players)


def test_host_marks_the_winners_and_records():
    game = Game()
    game.do("ana", "turn_up")
    for move, seat in [("mark", "ben"), ("mark", "cy"), ("mark", "di"), ("unmark", "cy")]:
        game.do("ana", move, seat)
    assert deal_only.outcome(game.state) is None
    game.do("ana", "record")
    assert game.view().phase == "finished"
    assert game.results == {"ana": False, "ben": True, "cy": False, "di": True}


def test_host_can_take_a_result_back_and_the_old_tap_does_not_record_it_again():
    game = Game()
    game.do("ana", "turn_up")
    step = game.view("ana").step
    game.do("ana", "record")
    with pytest.raises(IllegalMove):
        game.do("ben", "undo")
    game.do("ana", "undo")
    assert deal_only.outcome(game.state) is None
    with pytest.raises(StaleMove):
        game.do("ana", "record", step=step)


def test_leaver_gets_no_result_even_after_coming_back():
    game = Game()
    game.reseat(without="ben")
    game.reseat()
    game.do("ana", "turn_up")
    game.do("ana", "record")
    assert list(game.results) == ["ana", "cy", "di"]


def test_new_host_does_not_inherit_a_handed_card():
    game = Game(phoneless=["di"])
    game.do("ana", "hand_over", "di")
    before = game.state
    game.reseat()
    assert game.state == before
    game.reseat(host="ben")
    assert game.view("ben").handed_card is None


@pytest.mark.parametrize("has_looked", [False, True])
def test_a_phone_that_is_lent_when_the_host_changes_is_passed_back_first(has_looked):
    game = Game(phoneless=["cy", "di"])
    game.do("ana", "hand_over", "di")
    if has_looked:
        game.do("ana", "seen")
    game.reseat(host="ben")
    lent = game.view("ana")
    assert (lent.card, lent.handed_card) == (None, None)
    assert [move.name for move in lent.moves] == ["take_back"]

    game.do("ben", "hand_over", "di")
    game.do("ana", "take_back")
    assert game.view("ana").card.role == game.state.role("ana")
    assert game.view("ben").handed_card.seat == "di"
