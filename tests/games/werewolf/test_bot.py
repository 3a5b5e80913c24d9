from itertools import cycle, product
from random import Random

import pytest
from msgspec.structs import replace

from partynight.evenings.snapshot_cache import current_snapshot
from partynight.games.werewolf import rules as werewolf
from partynight.games.werewolf.rules.abilities import NIGHT_ORDER
from partynight.games.werewolf.rules.day_rules import DayRules
from partynight.games.werewolf.rules.role_sets import CLASSIC, RoleSet, set_of
from partynight.games.werewolf.rules.roles import BUILT_IN
from partynight.games.werewolf.rules.shipped_sets import SHIPPED
from tests.demo.bot_games import START, play_out, table_of
from tests.long_runs import is_long
from tests.phones import Phone

SETS = {each.key: each.role_set for each in SHIPPED} | {
    "classic": CLASSIC,
    "secret": RoleSet(CLASSIC.cards, reveal="nothing", open_votes=False),
    "court": RoleSet(
        CLASSIC.cards, day=DayRules(talk_seconds=60, verdict="trial", last_words_seconds=20)
    ),
    "office": RoleSet(
        CLASSIC.cards, day=DayRules(verdict="most_votes", tie="sheriff", has_sheriff=True)
    ),
}
MODERATORS = [werewolf.DEALT, werewolf.NARRATOR]
PAIRINGS = list(product(SETS, MODERATORS) if is_long() else zip(SETS, cycle(MODERATORS)))


@pytest.mark.parametrize(("name", "moderator"), PAIRINGS)
def test_they_finish_werewolf_with_every_set(name, moderator):
    rng, table = Random(name), table_of(max(9, SETS[name].size + 1))
    state = werewolf.start(table, werewolf.Options(moderator, SETS[name]), (), START, rng)
    state = play_out("werewolf", state, table, rng)
    assert state.winner != "draw" or not state.living
    assert any(event.kind == "voted_out" and event.targets for event in state.story)


@pytest.mark.parametrize("moderator", MODERATORS)
def test_they_play_every_role_and_use_every_ability(moderator):
    keys, used = list(BUILT_IN), set()
    for first in range(8):
        rng, table = Random(first), table_of(12)
        role_set = set_of("werewolf", "mystic", *keys[first::8])
        state = werewolf.start(table, werewolf.Options(moderator, role_set), (), START, rng)
        used |= {event.kind for event in play_out("werewolf", state, table, rng).story}
    # These wait for a Werewolf to be found out, or for a death.
    rare = {"execute", "poison", "attack_again"}
    asked = {what for what, effect in NIGHT_ORDER.items() if effect.part}
    assert asked - used <= rare | {"suspect"}


def test_their_host_plays_the_turns_of_all_who_have_no_phone():
    rng, table = Random(0), table_of(9)
    seats = tuple(replace(seat, has_phone=seat.id == table.host) for seat in table.seats)
    table = replace(table, seats=seats)
    options = werewolf.Options(werewolf.NARRATOR, SETS["love_and_poison"])
    state = play_out("werewolf", werewolf.start(table, options, (), START, rng), table, rng)
    voters = {seat for event in state.story if event.kind == "voted" for seat in event.actors}
    assert state.winner != "draw"
    assert len(voters) > 4


@pytest.mark.parametrize("role", ["werewolf", "mystic", "hunter", "witch", "cupid"])
def test_their_moderator_outwaits_a_person_who_never_answers(role):
    rng, table = Random(role), table_of(9)
    state = werewolf.start(table, werewolf.Options("s0", SETS["love_and_poison"]), (), START, rng)
    silent = next(seat for seat in state.players if state.role(seat).key == role)
    state = play_out("werewolf", state, table, rng, frozenset([silent]))
    attacks = [event for event in state.story if event.kind == "attack"]
    assert attacks[0].targets != (silent,)


def deal_me(monkeypatch, role):
    """The first seed with which the visitor, who sits first, is dealt this role."""
    start = werewolf.start

    def seeded(table, options, cards, now, rng):
        deals = (start(table, options, cards, now, Random(seed)) for seed in range(1000))
        return next(s for s in deals if table.host in s.cards and s.role(table.host).key == role)

    monkeypatch.setattr(werewolf, "start", seeded)


def test_a_visiting_werewolf_points_in_secret_and_plays_to_the_end(visit, monkeypatch):
    deal_me(monkeypatch, "werewolf")
    visit.start("werewolf")
    watcher = Phone(visit.app, visit.url)
    watcher.post("/join/" + visit.lobby.select_one("[data-code]")["data-code"], name="Ana")
    visit.phone.move("seen")
    page = visit.wait()
    assert "points at" in page.select_one("#talk").text
    overheard = visit.talk(watcher)
    assert "Werewolves" in overheard.words
    assert "points at" not in overheard.words
    assert not overheard.select("form")

    form = page.select("#talk form")[-1]
    assert visit.phone.submit(form, htmx=True, target="no such seat").status != 200
    assert watcher.submit(form, htmx=True, csrf_token=watcher.csrf).status != 200
    visit.phone.submit(form)
    page = visit.wait()
    assert page.phase == "day"
    victim = form.select_one("[name=target]")["value"]
    assert page.moves("vote")
    assert not page.select(f"#stage [name=target][value='{victim}']")
    assert visit.wait(patience=100).phase == "finished"


def test_a_visiting_mystic_is_answered_and_can_tell_the_table(small_visit, monkeypatch):
    visit = small_visit
    deal_me(monkeypatch, "mystic")
    visit.start("werewolf", werewolves=1, safe_first_night="yes")
    visit.phone.move("seen")
    form = visit.wait().select_one("#talk form")
    with visit.app.app_context():
        (wolf,) = current_snapshot(visit.demo.club.evening).match.state.pack
    visit.phone.submit(form, target=wolf)
    assert "is a Werewolf." in visit.wait(patience=4).select_one("#said").text
    page = visit.wait()
    assert "waiting for your vote" in page.select_one("#said").text
    assert "I am the Mystic" in visit.phone.submit(page.select_one(f"#tell-{wolf}")).words


def test_a_visitor_who_moderates_sees_where_they_point_and_a_stranger_cannot(visit, stranger):
    assert stranger.get("/demo/guessed").status == 404
    assert visit.talk(stranger).status == 404
    visit.phone.tap("Be the Moderator")
    if visit.wait().phase == "deal":
        visit.phone.move("start_night")
    assert visit.wait().select_one("#talk").text.count("points at") == 2


def test_a_quick_day_of_werewolf_is_over_seconds_after_the_visitors_vote(small_visit, monkeypatch):
    visit = small_visit
    deal_me(monkeypatch, "villager")
    visit.phone.tap("Play Werewolf")
    visit.phone.move("seen")
    visit.wait()
    visit.clock.advance(seconds=8)
    visit.phone.stage()
    visit.wait()
    visit.phone.move("vote")
    voted = visit.clock()
    assert visit.wait().phase != "day"
    assert (visit.clock() - voted).total_seconds() < 8
