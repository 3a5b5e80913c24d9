"""Whatever is sent to any route, the answer is a page or a refusal, and never a crash."""

from itertools import cycle
from random import Random

import pytest
from hypothesis import strategies as st

from tests.games.listed import GAMES
from tests.games.suite.choosing import TYPED
from tests.games.suite.evening import SampleEvening
from tests.guards.bad_values import mutated, mutations, pick, picks, texts
from tests.guards.fuzzing import noted_on_failure, try_many
from tests.guards.page_fields import fields_by_route, fields_in
from tests.guards.sample_requests import (
    PICTURE,
    SampleRequest,
    bare_request,
    routes,
    sample_request,
)
from tests.guards.who_may import allowed, someone_allowed
from tests.long_runs import is_long, repeats, with_long
from tests.releases.interface import form_fields_of, promised, unnamed
from tests.releases.release_files import RELEASES

pytestmark = pytest.mark.both_engines
# A brief run keeps to PostgreSQL, which is the stricter about what it stores.
fuzzed_engines = pytest.mark.both_engines if is_long() else pytest.mark.postgresql_only

# After one of these, most of the pages would be gone.
ENDINGS = {"members.delete", "members.leave", "accounts.account"}


def survive(sample, phone, htmx=False):
    """The app is in testing mode, so an exception comes through with its traceback."""
    with noted_on_failure((phone.name, {"htmx": htmx}, sample)):
        assert sample.send(phone, htmx, follow_redirects=True).status_code < 500


@fuzzed_engines
def test_every_route_survives_arbitrary_fields(world, engine, subtests):
    page_fields = fields_by_route(world)
    for method, rule in routes(world):
        with subtests.test(f"{method} {rule}"):
            world.rewind()
            try_route(world, engine, method, rule, page_fields[method, rule.endpoint])


@pytest.mark.sqlite_only
@pytest.mark.parametrize("release", RELEASES)
def test_every_field_of_a_release_keeps_its_name(world, release):
    fields = [line for line in promised(release) if line.startswith("field ")]
    assert fields
    assert unnamed(fields) - unnamed(form_fields_of(world)) == set()


def try_route(world, engine, method, rule, page_fields):
    sample = sample_request(world, method, rule)
    scene = world.rows()

    def attempt(drawn):
        who, htmx, changes = drawn
        world.rewind(scene)
        survive(mutated(sample, page_fields, world.path_values, changes), world.visitor(who), htmx)

    examples = 2 if is_long() and len(page_fields) + len(sample.fields) > 2 else 1
    people = st.sampled_from(sorted(allowed(method, rule)))
    strategy = st.tuples(people, st.booleans(), st.lists(mutations, min_size=1, max_size=3))
    try_many(f"{engine} {method} {rule}", examples, strategy, attempt)


@pytest.mark.postgresql_only
def test_every_page_survives_what_arbitrary_posts_have_left_behind(world):
    page_fields = fields_by_route(world)
    rules = [rule for rule in world.rules("POST") if rule.endpoint not in ENDINGS]

    def attempt(posts):
        world.rewind()
        for which, changes in posts:
            rule = pick(rules, which)
            sample = bare_request(world, "POST", rule)
            sample = mutated(sample, page_fields["POST", rule.endpoint], world.path_values, changes)
            survive(sample, world.visitor(someone_allowed("POST", rule)), htmx=True)
        for rule in world.rules("GET"):
            survive(bare_request(world, "GET", rule), world.visitor(someone_allowed("GET", rule)))

    posts = st.lists(st.tuples(picks, st.lists(mutations, max_size=1)), min_size=25, max_size=40)
    try_many("tour", 1, posts, attempt)


@fuzzed_engines
@pytest.mark.parametrize(
    "key", with_long(GAMES, "charades", "deal_only", "draw_guess", "impostor", "quick_werewolf")
)
def test_every_move_of_a_game_survives_arbitrary_fields(party, engine, key):
    evening = SampleEvening(party.fill(9), GAMES[key])
    steps = {
        after.move.name: (match.moments[0], before, after)
        for match in evening.matches(repeats(5, long=12))
        for before, after in match.steps()
        # The evening's own rows have no other host, and no seat that was taken twice.
        if before.table.host == evening.everyone.host and {*before.seats_ever} <= {*evening.names}
    }
    for name, step in steps.items():
        try_move(f"{engine} {key} {name}", evening, *step)


def try_move(name, evening, first, before, after):
    phone = evening.party[evening.names[after.actor]]
    ids = {each: each for each in (evening.id, *evening.names)}

    def go_back():
        evening.deal(first.table, first.options, Random(0))
        evening.seat(before.table)
        evening.store(before.state)
        return request_for(after.move, before.views[after.actor], phone)

    def attempt(drawn):
        htmx, changes, odd_texts = drawn
        move, page_fields = go_back()
        survive(mutated(move, page_fields, ids, changes), phone, htmx)
        # The rules check typed text themselves, so it gets a closer look.
        typed = [each for each in (*move.fields, *(it for _, it in page_fields)) if TYPED in each]
        for field, text in zip(cycle(typed), odd_texts):
            move, _ = go_back()
            survive(move.but(fields=move.fields | {field: text}), phone, htmx)

    changes = st.lists(mutations, min_size=1, max_size=2)
    odd_texts = st.lists(texts, min_size=4, max_size=4)
    try_many(name, 1, st.tuples(st.booleans(), changes, odd_texts), attempt)


def request_for(move, view, phone):
    """The post that makes the move, and what the stage's form for it offers."""
    stage = phone.stage()
    route = "controls" if view.offer(move.name) in view.controls else "moves"
    fields = {
        "move": move.name,
        "step": stage.select_one("[data-step]")["data-step"],
        "target": list(move.targets),
        "picture": PICTURE if move.picture else [],
        **{TYPED + name: text for name, text in move.typed.items()},
    }
    page_fields = next(map(fields_in, stage.moves(move.name)), {})
    return SampleRequest("POST", f"{phone.evening}/{route}", fields=fields), page_fields
