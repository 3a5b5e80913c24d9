import re
from collections import Counter

import msgspec
import pytest
from sqlalchemy import select

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings.match_models import Match
from partynight.games.deal_only.rules import State
from tests.games.werewolf.roles.making import build_set, invent_role, photo, save, stored_pictures

NO_BUILT_IN_ROLES = {"werewolf": 0, "mystic": 0}


def my_role(phone):
    [card] = phone.stage().select("[data-role]")
    assert card["id"] == "my-card"
    return card["data-role"]


def tv_url(party):
    return re.search(r"/tv/\w+", str(party.host.get(f"{party.url}/table")))[0]


def finish(party, *winners):
    party.host.move("turn_up")
    for name in winners:
        party.host.move("mark", party.seat_id(name))
    party.host.move("record")


def standings(party):
    rows = party.host.client.get(f"{party.group}/standings.csv").text.splitlines()[1:]
    return {name: int(points) for name, points, *_ in (row.split(",") for row in rows)}


def rig(party, *cards):
    """Replace the shuffle: each seat in turn gets the card at this place in the set."""
    with party.app.app_context(), writing(party.group.split("/")[-1]):
        match = db.session.scalar(select(Match))
        state = msgspec.json.decode(match.state, type=State)
        dealt = dict(zip(state.players, cards, strict=True))
        match.state = msgspec.json.encode(msgspec.structs.replace(state, cards=dealt))


def all_bytes(phone, *urls):
    answers = [phone.client.get(url) for url in urls]
    assert {answer.status_code for answer in answers} == {200}
    csrf = r'name="csrf_token"[^>]*'
    return [(re.sub(csrf, "", each.text), each.headers.get("Content-Length")) for each in answers]


def test_deal_with_no_options_is_the_werewolf_deck_for_that_many(party):
    party.fill(4).host.tap("Play Deal only")
    assert Counter(map(my_role, party)) == {"werewolf": 1, "mystic": 1, "villager": 2}


def test_result_is_recorded_under_the_sets_own_game_name(party):
    boss, citizen = invent_role(party, "Boss"), invent_role(party, "Citizen")
    set_id = build_set(party, "Small town", game_name="Mafia", counts=NO_BUILT_IN_ROLES | {boss: 1})
    party.fill(3).start("deal_only", role_set=set_id, filler=citizen)
    assert Counter(map(my_role, party)) == {boss: 1, citizen: 2}
    party["Ben"].move("seen")
    finish(party, "Ben", "Cy")
    assert party["Cy"].stage().h1.text.strip() == "Ben and Cy win!"
    assert standings(party) == {"Ana": 0, "Ben": 10, "Cy": 10}
    history = party.host.get(f"{party.url}/history")
    assert "Mafia" in [heading.text for heading in history.select("h2")]
    assert "Boss" in history.words


def test_host_can_change_the_winners(party):
    party.fill(2).start("deal_only")
    finish(party, "Ben")
    party.host.move("undo")
    party.host.move("unmark", party.seat_id("Ben"))
    party.host.move("mark", party.seat_id("Ana"))
    party.host.move("record")
    assert standings(party) == {"Ana": 10, "Ben": 0}


def test_one_phone_goes_straight_round_the_table_with_one_tap_each(party):
    party.seat_without_phone("Ben", "Cy")
    party.start("deal_only")
    seen = []
    for name in ("Ben", "Cy", "Ana"):
        page = party.host.tap(f"Pass to {name}")
        assert bool(page.select("#my-card")) == (name == "Ana")
        seen += [each.text for each in page.select(".cover .role-name")]
    assert not party.host.tap("I have seen my card").select(".role-card")
    assert sorted(seen) == ["Mystic", "Villager", "Werewolf"]


def test_guest_cannot_turn_the_cards_up(party):
    party.fill(2).start("deal_only")
    ben = party["Ben"]
    assert ben.submit(ben.stage().moves("seen")[0], htmx=True, move="turn_up").status == 409
    assert ben.stage().phase == "deal"


@pytest.mark.parametrize(
    ("people", "options", "reason"),
    [
        (1, {}, "at least 2 players"),
        (2, {"role_set": "0123456789abcdef"}, "That role set has been deleted"),
        (2, {"filler": "0123456789abcdef"}, "That role has been deleted"),
    ],
)
def test_refused_deal_says_why(party, people, options, reason):
    page = party.fill(people).host.post(f"{party.url}/games", game="deal_only", **options)
    assert (page.status, reason in page.words) == (422, True)


def test_other_peoples_cards_change_no_byte_for_a_player_the_host_a_watcher_or_the_tv(
    party, stranger
):
    party.fill(4).seat_without_phone("Ed")
    party.start("deal_only", role_set="love_and_poison")
    watcher, tv = party.join("Flo"), tv_url(party)
    pages = (party.url, f"{party.url}/stage", f"{party.url}/table", f"{party.url}/history")

    def seen_by(phone):
        return all_bytes(phone, *pages, f"{party.group}/scores")

    def screens(*cards):
        rig(party, *cards)
        others = [seen_by(phone) for phone in (party.host, party["Ben"], watcher)]
        return [*others, all_bytes(stranger, tv, f"{tv}/stage")], seen_by(party["Cy"])

    (same, cys), (still_same, cys_other) = screens(0, 1, 2, 3, 4), screens(4, 1, 0, 0, 2)
    assert same == still_same
    assert cys != cys_other


def test_changing_and_deleting_a_role_changes_no_match_and_no_history(party, clock, stranger):
    key = invent_role(party, "Butler", picture=photo())
    set_id = build_set(party, "Dinner", counts=NO_BUILT_IN_ROLES | {key: 2})
    party.fill(2).start("deal_only", role_set=set_id)
    before = party.host.stage()
    role_page = party.host.get(f"{party.group}/roles/{key}")
    save(party.host, role_page, name="Cook", picture=photo("blue"))
    party.host.tap("Delete", on=f"{party.group}/role-sets/{set_id}")
    party.host.tap("Delete this role", on=role_page.path)
    assert party.host.stage().token == before.token
    on_tv = stranger.get(tv_url(party)).select_one(".role-art")["src"]
    assert stranger.get(on_tv).status == 200

    finish(party, "Ana")
    party.start("deal_only")
    clock.advance(minutes=11)
    invent_role(party, "Maid")
    history = party.host.get(f"{party.url}/history")
    [picture] = stored_pictures(history)
    assert ("Butler" in history.words, party.host.get(picture).status) == (True, 200)
