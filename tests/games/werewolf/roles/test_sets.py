import pytest

from partynight.games.werewolf.roles import store
from partynight.games.werewolf.roles.named_sets import role_set_named
from partynight.games.werewolf.rules.role_sets import RoleCount, RoleSet
from partynight.games.werewolf.rules.roles import BUILT_IN, MYSTIC, WEREWOLF
from tests.games.werewolf.roles.making import build_set, invent_role, save
from tests.phones import Party, fields_of


@pytest.fixture
def tab(party):
    return f"{party.group}/role-sets"


@pytest.fixture
def builder(party, tab):
    return party.host.get(f"{tab}/new")


def own_sets(party):
    links = party.host.get(f"{party.group}/role-sets").select(".set-box a:not(#ready-made *)")
    return [link.text for link in links]


def as_games_get_it(party, set_id):
    with party.app.test_request_context():
        return role_set_named(party.group.split("/")[-1], set_id)


@pytest.mark.both_engines
def test_saved_set_reaches_the_games_with_its_options(party):
    options = {"first_night_victim": [], "open_votes": [], "reveal": "side"}
    timers = {"night_seconds": 45, "day_minutes": 2}
    set_id = build_set(party, "Friday", counts={"doctor": 1}, **options, **timers)
    named = as_games_get_it(party, set_id)
    cards = (RoleCount(WEREWOLF, 2), RoleCount(MYSTIC), RoleCount(BUILT_IN["doctor"]))
    assert named.role_set == RoleSet(cards, False, "side", False, 45, 120)
    assert (named.name, named.game_name) == ("Friday", "Friday")


def test_renaming_keeps_everything_else(party, tab):
    set_id = build_set(party, "Friday", counts={"mystic": 0}, open_votes=[], day_minutes=9)
    before = as_games_get_it(party, set_id)
    save(party.host, party.host.get(f"{tab}/{set_id}/edit"), name="Saturday")
    assert own_sets(party) == ["Saturday"]
    assert as_games_get_it(party, set_id).role_set == before.role_set


@pytest.mark.parametrize("shipped", ["first_game", "full_moon"])
def test_shipped_set_can_be_copied_but_not_changed(party, tab, builder, shipped):
    copy = save(party.host, party.host.get(f"{tab}/new?copy={shipped}"))
    original, ours = (as_games_get_it(party, each) for each in (shipped, copy.path[-16:]))
    assert ours.name == f"Copy of {original.name}"
    assert set(ours.role_set.cards) == set(original.role_set.cards)
    assert ours.role_set.first_night_victim == original.role_set.first_night_victim
    assert (
        party.host.post(
            f"{tab}/{shipped}/edit",
            **fields_of(builder.form("Save")).to_dict() | {"name": "Mine"},
        ).status
        == 404
    )
    assert party.host.post(f"{tab}/{shipped}/delete").status == 404


def test_new_set_starts_from_the_suggestion_for_those_present(party, tab):
    party.seat_without_phone("Ben", "Cy", "Di", "Ed", "Flo")
    fields = fields_of(party.host.get(f"{tab}/new").form("Save"))
    assert [fields[name] for name in ("in_play", "count-werewolf", "count-mystic")] == [
        "6",
        "1",
        "1",
    ]


def test_steppers_and_the_suggestion_work_without_a_script_and_save_nothing(party, builder):
    page = save(party.host, builder, name="Draft", adjust="+count-doctor", in_play=16)
    page = save(party.host, page, adjust="-count-witch")
    fields = fields_of(save(party.host, page, adjust="suggest").form("Save"))
    counts = [fields[f"count-{key}"] for key in ("doctor", "witch", "werewolf")]
    assert (fields["name"], counts, own_sets(party)) == ("Draft", ["1", "0", "3"], [])


VERDICTS = [
    (14, {}, "fair fight"),
    (7, {}, "One wrong vote loses"),
    (8, {"mystic": 0}, "The odds are against the town"),
    (12, {"werewolf": 1}, "The town has the edge"),
    (5, {}, "at least 6 players"),
    (8, {"mason": 6}, "more cards than players"),
    (8, {"mystic": 0, "minion": 6}, "Nobody is left to play for the town"),
    (8, {"werewolf": 0}, "for Deal only. There is no Werewolf"),
    (8, {"cupid": 2}, "for Deal only. Only one card can make Lovers"),
    (8, {"thief": 2}, "for Deal only. Only one card can take a spare card"),
]


def test_builder_judges_the_draft(party, builder):
    for in_play, counts, verdict in VERDICTS:
        page = save(party.host, builder, adjust="", in_play=in_play, counts=counts)
        assert verdict in " ".join(page.select_one(".verdict-box").text.split())


def test_set_that_werewolf_cannot_play_is_saved_and_offered_for_deal_only(party, tab):
    set_id = build_set(party, "Dinner", counts={"werewolf": 0})
    page = party.host.get(f"{tab}/{set_id}")
    assert "This set is for Deal only." in page.words
    offers = [link["href"] for link in page.select("a[href*='role_set=']")]
    assert offers == [f"{party.url}/games/deal_only?role_set={set_id}"]
    assert party.host.get(offers[0]).select_one("[name=role_set][checked]")["value"] == set_id
    assert "Play this set" not in party.join("Ben").get(page.path).words


REFUSALS = [
    ({"name": " "}, "can't be empty"),
    ({"name": "x" * 41}, "the limit is 40"),
    ({"name": "FRIDAY"}, "already one called FRIDAY"),
    ({"name": "classic"}, "already one called classic"),
    ({"game_name": "x" * 201}, "the limit is 200"),
    ({"count-doctor": "-1"}, "from 0 to 60"),
    ({"count-doctor": "many"}, "from 0 to 60"),
    ({"count-doctor": "60"}, "from 1 to 60 cards"),
    ({"count-werewolf": "0", "count-mystic": "0"}, "from 1 to 60 cards"),
    ({"in_play": "0"}, "from 2 to 60"),
    ({"night_seconds": "9" * 30}, "from 10 to 300"),
]


def test_refusal_gives_the_reason_and_keeps_what_was_typed(party, builder):
    build_set(party, "Friday")
    for changes, reason in REFUSALS:
        typed = {"name": "Mine", "day_minutes": "7"} | changes
        page = save(party.host, builder, **typed)
        assert (page.status, own_sets(party)) == (422, ["Friday"])
        assert reason in page.words
        kept = fields_of(page.form("Save"))
        assert {name: kept[name] for name in typed} == {
            n: text.strip() for n, text in typed.items()
        }


def test_group_keeps_only_so_many(party, builder, monkeypatch):
    monkeypatch.setattr(store, "MOST_OF_A_KIND", 1)
    build_set(party, "Friday")
    assert "Delete one first" in save(party.host, builder, name="Mine").words


def test_resent_form_makes_no_twin(party, builder):
    answers = [save(party.host, builder, name="Friday").status for _ in range(2)]
    assert (answers, own_sets(party)) == ([200, 200], ["Friday"])


def test_second_editor_is_warned_and_may_then_replace_the_first(party, tab):
    edit = f"{tab}/{build_set(party, 'Friday')}/edit"
    ben = party.join("Ben")
    bens_page = ben.get(edit)
    save(party.host, party.host.get(edit), name="Ana’s")
    warned = save(ben, bens_page, name="Ben’s")
    assert "Someone changed this" in warned.words
    assert ben.get(warned.select_one("main a[target]")["href"]).h1.text == "Ana’s"
    save(ben, warned)
    assert own_sets(party) == ["Ben’s"]


def test_editor_of_a_deleted_set_is_warned_and_may_bring_it_back(party, tab):
    url = f"{tab}/{build_set(party, 'Friday')}"
    editing = party.host.get(f"{url}/edit")
    party.host.tap("Delete", on=url)
    assert party.host.get(f"{url}/edit").status == 404
    warned = save(party.host, editing)
    assert ("Someone deleted this" in warned.words, own_sets(party)) == (True, [])
    save(party.host, warned)
    assert own_sets(party) == ["Friday"]


def test_role_deleted_under_a_draft_is_not_dropped_silently(party, tab):
    key = invent_role(party, "Butler")
    draft = party.host.get(f"{tab}/new")
    party.host.tap("Delete this role", on=f"{party.group}/roles/{key}")
    warned = save(party.host, draft, name="Dinner", counts={key: 1})
    assert "Someone deleted one of these roles" in warned.words
    assert save(party.host, warned).status == 200


def test_deleting_can_be_undone_and_the_old_tap_does_not_delete_again(party, tab):
    delete = party.host.get(f"{tab}/{build_set(party, 'Friday')}").form("Delete")
    party.host.submit(delete)
    assert own_sets(party) == []
    party.host.tap("Undo deleting Friday", on=tab)
    assert "left as it is" in party.host.submit(delete).words
    assert own_sets(party) == ["Friday"]


def test_save_and_invent_comes_back_to_the_builder(party, builder):
    role_form = save(party.host, builder, name="Dinner", invent="yes")
    assert role_form.h1.text == "Invent a role"
    back = party.host.post(
        role_form.response.request.full_path, name="Butler", side="town", power=""
    )
    assert (back.path, back.select(".role-group")[1].strong.text) == (builder.path, "Butler")


def test_outsiders_find_nothing(party, tab, outsider, stranger):
    a_set, a_role = (
        f"{tab}/{build_set(party, 'Friday')}",
        f"{party.group}/roles/{invent_role(party, 'Butler')}",
    )
    pages = (tab, f"{tab}/new", a_set, f"{a_set}/edit", f"{party.group}/roles/new", a_role)
    posts = (
        f"{a_set}/edit",
        a_role,
        *(f"{url}/{verb}" for url in (a_set, a_role) for verb in ("delete", "restore")),
    )
    member = party.join("Ben")
    assert {member.get(url).status for url in pages} == {200}
    for phone in (outsider, stranger):
        assert {phone.get(url).status for url in pages} == {404}
        assert {phone.post(url, name="Mine", edition=1).status for url in posts} == {404}


def test_another_groups_set_cannot_be_reached_through_ones_own(party):
    set_id = build_set(party, "Friday")
    other = Party(party.app, host="Oz")
    tab = f"{other.group}/role-sets"
    for path in (set_id, f"{set_id}/edit", f"new?copy={set_id}"):
        assert other.host.get(f"{tab}/{path}").status == 404
    for verb in ("edit", "delete"):
        fields = {"name": "Mine", "edition": 1, "reveal": "role", "count-werewolf": 1}
        assert other.host.post(f"{tab}/{set_id}/{verb}", **fields).status == 404
    assert own_sets(party) == ["Friday"]
