"""The Narrator with players who have no phone. Ana is the host, so hers goes round."""

from datetime import timedelta
from itertools import permutations

import pytest
from msgspec.structs import replace

from partynight.engine.protocol import IllegalMove, StaleMove
from partynight.games.werewolf import rules as werewolf
from tests.games.werewolf.rules.table import MO, deal


def one_phone(own_phone=(), villagers=3, **roles):
    roles = {"ana": "villager", "ben": "werewolf", "cy": "mystic"} | roles
    options = roles.pop("options", None)
    everyone = [*roles, "vic", "val", "van", "viv"]
    phoneless = {*everyone} - {"ana", *own_phone}
    return deal(villagers, narrated=True, phoneless=phoneless, options=options, **roles)


def holder(game):
    return game.view().sharing.holder


def go_round(game, **picks):
    """Play out the round that is under way, and return what each holder saw."""
    seen, lender, step = {}, game.state.in_charge, game.view().step
    while game.view().step == step and "start_turn" in game.offers(lender):
        game.do(lender, "start_turn")
        seat = holder(game)
        seen[seat] = game.view(lender)
        if seat in picks:
            game.do(lender, "pick", *picks[seat].split())
        game.wait()
    return seen


def first_day(game, **picks):
    game.dusk()
    go_round(game, **picks)
    go_round(game)
    if "take_back" in game.offers("ana"):
        game.do("ana", "take_back")
    return game


def give_phone(game, seat):
    seats = (replace(s, has_phone=True) if s.id == seat else s for s in game.table.seats)
    game.reseat(seats=tuple(seats))


def shows_no_secret(view):
    return not (view.card or view.handed_card or view.task or view.note or view.secrets)


def test_dealing_takes_one_tap_each_and_ends_with_the_host():
    game = one_phone()
    game.do("ana", "hand_over", game.view("ana").following)
    order = []
    while game.phase == "deal":
        assert game.view("ana").card is None
        order.append(game.view("ana").handed_card.seat)
        game.do("ana", "seen")
    assert order == ["ben", "cy", "vic", "val", "van", "ana"]
    assert (game.phase, holder(game)) == ("night", "ben")


def test_moderators_phone_goes_straight_round_too():
    game = deal(4, phoneless=("ben", "val"), ana="werewolf", ben="mystic")
    game.do(MO, "hand_over", game.view(MO).following)
    assert (game.view(MO).handed_card.seat, game.view(MO).following) == ("ben", "val")
    game.do(MO, "seen")
    assert game.view(MO).handed_card.seat == "val"
    game.do(MO, "seen")
    assert game.offers(MO) == {"take_back"}


def test_werewolf_meets_the_pack_on_the_passed_card():
    game = one_phone(di="werewolf")
    game.do("ana", "hand_over", "ben")
    assert game.view("ana").handed_card.pack == ("di",)


def test_order_time_and_number_of_turns_are_the_same_whoever_has_which_card():
    nights = set()
    for roles in permutations(("werewolf", "witch", "cupid", "mystic")):
        game = one_phone(villagers=2, **dict(zip(("ana", "ben", "cy", "di"), roles, strict=True)))
        game.dusk()
        turns = []
        while holder(game):
            game.do("ana", "start_turn")
            view = game.view("ana")
            turns.append((holder(game), view.slots, view.moves, game.deadline - game.now))
            game.wait()
        nights.add(tuple(turns))
    (night,) = nights
    assert [turn[-1].seconds for turn in night] == [20] * 18 + [10] * 6


def test_picking_neither_ends_nor_shortens_a_turn():
    game = one_phone()
    game.dusk()
    assert game.deadline is None
    game.do("ana", "start_turn")
    due = game.deadline
    game.do("ana", "pick", "vic")
    assert (game.deadline, game.offers("ana")) == (due, {"pick"})


def test_between_turns_the_phone_shows_no_secret_and_no_pick():
    game = one_phone()
    game.dusk()
    game.do("ana", "start_turn")
    late = game.move("ana", "pick", "vic")
    game.wait()
    assert shows_no_secret(game.view("ana"))
    game.do("ana", "start_turn")
    with pytest.raises(StaleMove):
        game.send("ana", late)


def test_double_tap_starts_one_turn():
    game = one_phone()
    game.dusk()
    tap = game.move("ana", "start_turn")
    game.send("ana", tap)
    with pytest.raises(StaleMove):
        game.send("ana", tap)


def test_turn_that_nobody_saw_run_out_gets_a_turns_time_again():
    game = one_phone()
    game.dusk()
    go_round(game)
    game.do("ana", "start_turn")
    later = game.now + timedelta(hours=1)
    assert werewolf.deadline(werewolf.restart_timer(game.state, later)) - later == timedelta(0, 10)


def test_mystic_reads_the_answer_at_dawn_and_only_then_does_the_day_begin():
    game = one_phone(own_phone=["val"])
    game.dusk()
    go_round(game, ben="vic", cy="ben")
    assert game.dead == {"vic"}
    assert "vote" not in game.offers("val")
    notes = {seat: view.note.findings for seat, view in go_round(game).items()}
    assert [*notes] == ["ben", "cy", "van", "ana"]
    assert [(each.about, each.answer) for each in notes["cy"]] == [(("ben",), True)]
    assert "vote" in game.offers("val") & game.offers("ana")
    assert (game.deadline - game.now).seconds == 300


def test_there_is_no_dawn_round_once_everyone_knows_that_no_note_has_news():
    game = one_phone()
    game.dusk()
    go_round(game, ben="cy")
    assert (game.phase, holder(game)) == ("day", None)


def test_turned_player_is_told_at_dawn():
    game = one_phone(cy="cursed")
    game.dusk()
    go_round(game, ben="cy")
    assert [each.kind for each in go_round(game)["cy"].note.findings] == ["turn"]


def test_witch_sees_the_victim_in_a_second_round():
    game = one_phone(ben="witch", cy="werewolf")
    game.dusk()
    go_round(game, cy="vic")
    assert go_round(game, ben="yes nobody")["ben"].task.victims == ("vic",)
    assert (game.phase, game.dead) == ("day", set())


@pytest.mark.parametrize(
    ("picks", "victim"),
    [
        ({"ben": "vic", "cy": "val"}, "val"),
        ({"ben": "vic", "cy": "vic", "di": "val"}, "vic"),
        ({"ben": "vic", "cy": "ben"}, "vic"),
    ],
)
def test_packs_victim_has_the_most_picks_or_else_the_later_one(picks, victim):
    game = one_phone(villagers=4, cy="werewolf", di="werewolf", ed="villager")
    game.dusk()
    seen = go_round(game, **picks)
    assert [(p.by, p.target) for p in seen["cy"].task.questions[0].pack_picks] == [("ben", "vic")]
    assert game.dead == {victim}


def test_werewolf_with_their_own_phone_has_the_whole_round_and_the_last_word():
    game = one_phone(own_phone=["cy"], villagers=4, cy="werewolf")
    game.dusk()
    game.do("cy", "pick", "val")
    assert game.view("cy").timer is None
    go_round(game, ben="vic")
    assert game.dead == {"val"}


def test_hunter_gets_the_phone_and_the_whole_time():
    game = one_phone(cy="hunter")
    game.dusk()
    go_round(game, ben="cy")
    assert (game.phase, holder(game), game.deadline) == ("shot", "cy", None)
    game.do("ana", "start_turn")
    assert (game.deadline - game.now).seconds == 30
    game.do("ana", "shoot", "ben")
    assert game.winner == "town"


def test_hidden_votes_go_round_and_stay_hidden():
    game = first_day(one_phone(options={"open_votes": False}))
    game.do("ana", "pass_round")
    for voter in ("ben", "cy", "vic", "val", "van"):
        game.do("ana", "start_turn")
        assert (holder(game), game.view("ana").ballot.my_vote) == (voter, None)
        game.do("ana", "vote", "cy" if voter == "ben" else "ben")
    assert shows_no_secret(game.view("ana"))
    game.do("ana", "take_back")
    assert game.view("ana").ballot.totals == ()
    game.close_ballot()
    assert game.winner == "town"


def test_ballot_waits_while_the_phone_goes_round():
    game = first_day(one_phone())
    game.do("ana", "pass_round")
    game.wait()
    assert (game.phase, holder(game)) == ("day", "ben")


def test_borrower_uses_their_own_card_and_none_of_the_hosts_controls():
    game = first_day(one_phone(di="gunner"))
    game.do("ana", "hand_over", "di")
    game.do("ana", "start_turn")
    assert game.offers("ana") == {"vote", "use_card", "seen"}
    game.do("ana", "use_card", "vic")
    assert game.dead == {"vic"}
    assert game.offers("ana") == {"take_back"}
    assert shows_no_secret(game.view("ana"))


def test_dead_borrower_may_guess_and_never_watch():
    game = first_day(one_phone(), ben="vic")
    game.quiet_day()
    first_day(game)
    game.do("ana", "hand_over", "vic")
    game.do("ana", "start_turn")
    assert game.offers("ana") == {"seen"}
    game.do("ana", "predict", "ben", "yes")
    assert game.state.predictions == {"vic": ("ben",)}


def dead_host(**settings):
    game = first_day(one_phone(**settings), ben="ana")
    game.quiet_day()
    return first_day(game)


def test_dead_hosts_phone_still_goes_round_and_cannot_watch_the_secrets():
    game = dead_host()
    with pytest.raises(IllegalMove):
        game.do("ana", "watch")
    game.quiet_day()
    assert [*go_round(game)] == ["ben", "cy", "vic", "val", "van"]


def test_host_who_watches_leaves_the_sharing_to_a_living_phone():
    game = dead_host(own_phone=["vic"])
    game.do("ana", "watch")
    game.quiet_day()
    assert game.view("ana").secrets
    assert [*go_round(game)] == ["val", "van", "ben", "cy", "vic"]


def test_watching_hosts_phone_loses_the_secrets_when_it_is_the_last():
    game = dead_host(own_phone=["vic"])
    game.do("ana", "watch")
    game.vote_out("vic")
    assert game.view("ana").secrets is None
    assert not any(view.secrets for view in go_round(game).values())


@pytest.mark.parametrize("leaves", [False, True])
def test_new_host_takes_over_the_round_where_it_was(leaves):
    game = one_phone(own_phone=["val"])
    game.dusk()
    game.do("ana", "start_turn")
    game.do("ana", "pick", "vic")
    game.wait()
    game.do("ana", "start_turn")
    game.reseat(host="val", seats=game.table.seats[leaves:])
    assert shows_no_secret(game.view("ana"))
    assert leaves or game.offers("ana") == {"take_back"}
    assert [*go_round(game)] == ["van", "cy", "vic", "val"]
    assert game.dead == {"vic"}


@pytest.mark.parametrize("change", [give_phone, lambda game, seat: game.leave(seat)])
def test_phone_moves_on_from_a_holder_who_leaves_or_gets_their_own(change):
    game = one_phone(ben="villager", di="werewolf")
    game.dusk()
    game.do("ana", "start_turn")
    change(game, "ben")
    assert shows_no_secret(game.view("ana"))
    assert [*go_round(game)] == ["cy", "di", "vic", "val", "van", "ana"]


def test_night_is_an_ordinary_one_once_everyone_has_a_phone():
    game = one_phone(own_phone=["cy", "vic", "val", "van"])
    game.dusk()
    give_phone(game, "ben")
    game.do("ana", "take_back")
    assert (game.deadline - game.now).seconds == 30
    game.night(wolves="vic")
    assert (game.dead, game.view().sharing) == ({"vic"}, None)


def test_narrator_can_take_over_a_table_with_one_phone():
    game = deal(3, phoneless=("ben", "cy", "vic"), ana="villager", ben="werewolf", cy="mystic")
    game.dusk()
    game.do(MO, "use_narrator")
    assert [*go_round(game)] == ["ben", "cy", "vic", "ana"]


def test_night_turn_cannot_be_refused_and_a_loan_can():
    game = one_phone()
    game.dusk()
    assert "take_back" not in game.offers("ana")
    first_day(game)
    game.do("ana", "hand_over", "ben")
    assert game.offers("ana") >= {"start_turn", "take_back"}


def test_nobody_votes_during_their_turn_at_dawn():
    game = one_phone()
    game.dusk()
    go_round(game)
    assert {view.moves for view in go_round(game).values()} == {()}


def test_turn_lasts_two_thirds_of_the_nights_time_and_only_the_last_is_everyones_deadline():
    game = one_phone(own_phone=["cy"])
    game.dusk()
    timers = []
    while game.phase == "night":
        game.do("ana", "start_turn")
        assert game.deadline - game.now == timedelta(seconds=20)
        timers.append(game.view("cy").timer is not None)
        game.wait()
    assert timers == [False, False, False, False, True]


def test_passed_card_is_on_the_passed_phone_only_and_others_keep_their_own():
    game = one_phone(own_phone=["cy"])
    game.do("ana", "hand_over", "ben")
    assert (game.view("cy").handed_card, game.view("cy").card.seat) == (None, "cy")


def test_dawn_round_goes_on_where_it_was_under_a_new_host():
    game = one_phone(own_phone=["cy"])
    game.dusk()
    go_round(game)
    game.do("ana", "start_turn")
    game.wait()
    game.reseat(host="cy")
    assert [*go_round(game)] == ["vic", "val", "van", "cy"]


def test_phone_that_may_be_lent_by_day_shows_its_watching_owner_no_secrets():
    game = first_day(one_phone(), ben="ana")
    game.state = replace(game.state, watching=("ana",))
    assert (game.state.in_charge, game.view("ana").secrets) == ("ana", None)
