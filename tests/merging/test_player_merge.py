import pytest
from sqlalchemy import select

from partynight.db.base import Base, db
from partynight.evenings.match_models import Claim
from partynight.merging import merges
from partynight.scores.corrections import correct, undo
from partynight.scores.models import Import, Result
from tests.games.score_pad.pads import play, points, save, totals


def names_in(result):
    return [line.player and line.player.name for line in result.lines]


def test_every_key_to_a_player_is_handled():
    keys = (key for table in Base.metadata.tables.values() for key in table.foreign_keys)
    pointing = {str(key.parent) for key in keys if key.target_fullname == "players.id"}
    handled = (*merges.PLAYER_COLUMNS, Claim.player_id)
    assert pointing == {f"{column.table.name}.{column.key}" for column in handled}


@pytest.mark.both_engines
def test_a_merge_adds_up_two_histories_once(club, party):
    club.played("Azul", Ben=9, Ana=1)
    club.played("Azul", Benny=9, Ana=1)
    club.played("Werewolf", moderator="Benny", Ana=1, Cy=0)
    preview = club.owner.get(club.players_preview("Ben", "Benny"))
    assert "one player, with 3 plays" in preview.words
    ben = club.player_id("Ben")
    for _ in range(2):
        assert "now one player" in club.owner.submit(preview.form("Merge"), keep=ben).words
    assert points(party) == {"Ben": 20, "Ana": 10, "Cy": 0}


@pytest.mark.parametrize("part", [{"Bea": 1}, {"moderator": "Bea"}])
def test_two_who_sat_in_one_play_are_not_merged(club, part):
    club.played("Azul", Ben=9, Cy=2, **part)
    preview = club.players_preview("Ben", "Bea")
    page = club.owner.get(preview)
    assert "Ben and Bea played in the same game" in page.words
    assert club.owner.get(page.find("a", string="Azul")["href"]).status == 200
    assert "nothing was merged" in club.owner.post(preview, keep=club.player_id("Ben")).words


def test_a_deleted_play_with_both_comes_back_with_one(club):
    result_id = club.played("Azul", Ben=9, Benny=1)
    with club.records() as group:
        correct(db.session.get(Result, result_id), None, group.owner)
    club.merge_players("Ben", "Benny")
    with club.records() as group:
        result = db.session.get(Result, result_id)
        undo(result, 1, group.owner)
    with club.records():
        assert names_in(db.session.get(Result, result_id)) == ["Ben", None]


def test_a_correction_can_still_be_undone(club, party):
    club.played("Azul", Ben=1, Cy=1)
    result_id = club.played("Azul", Benny=9, Ana=1)
    with club.records() as group:
        changed = club.facts(group, "Azul", Benny=0, Ana=1)
        correct(db.session.get(Result, result_id), changed, group.owner)
    club.merge_players("Ben", "Benny")
    with club.records() as group:
        undo(db.session.get(Result, result_id), 1, group.owner)
    assert points(party)["Ben"] == 20


@pytest.mark.parametrize(("brought", "left"), [("Ben", []), ("Benny", []), ("Ben Benny", ["Ben"])])
def test_undoing_an_import_will_not_take_away_someone_it_did_not_bring(club, party, brought, left):
    party.seat_without_phone("Ben", "Benny")
    ids = {name: club.player_id(name) for name in ("Ben", "Benny")}
    with club.records():
        new = [ids[name] for name in brought.split()]
        db.session.add(Import(group_id=club.id, file_name="old.csv", new_player_ids=new))
    club.merge_players("Ben", "Benny")
    with club.records():
        assert db.session.scalar(select(Import)).new_player_ids == [ids[name] for name in left]


def test_the_newer_phone_keeps_the_player_in_one_seat(club, party):
    old, new = party.join("Ben"), party.join("Benny")
    club.merge_players("Ben", "Benny")
    assert party.seated() == ["Ana", "Ben"]
    assert new.stage().select_one(".me .name").text == "Ben"
    assert old.get(party.url).status == 404


def test_the_owner_can_choose_the_other_phone(club, party):
    old, new = party.join("Ben"), party.join("Benny")
    club.merge_players("Benny", "Ben", phone=club.player_id("Ben"))
    assert (old.get(party.url).status, new.get(party.url).status) == (200, 404)


def test_the_owner_stays_owner_and_host_under_either_name(club, party):
    twin = party.join("Annie")
    twin.post(f"{party.url}/host/ask")
    refused = club.merge_players("Annie", "Ana", phone=club.player_id("Annie"))
    assert "nothing was merged" in refused.words
    club.merge_players("Annie", "Ana")
    assert party.seated() == ["Annie"]
    assert club.owner.get(f"{club.url}/settings").status == 200
    assert "asked to be the host" not in club.owner.stage().words


def test_a_claim_on_either_half_is_dropped(club, party):
    party.join("Ben"), party.join("Benny")
    party.new_phone().post(party.join_url, player=club.player_id("Benny"))
    assert "on a new phone says" in club.owner.stage().words
    club.merge_players("Ben", "Benny")
    assert "on a new phone says" not in club.owner.stage().words


def test_two_seats_in_a_running_match_wait_for_its_end(club, party):
    party.seat_without_phone("Ben", "Benny")
    preview = club.owner.get(club.players_preview("Ben", "Benny"))
    party.start("score_pad", name="Uno")
    assert "nothing was merged" in club.owner.submit(preview.form("Merge")).words
    assert "A game is still running" in club.owner.get(preview.path).words
    assert party.seated() == ["Ana", "Ben", "Benny"]


def test_a_seat_with_a_secret_never_passes_to_another_phone(club, party):
    party.join("Benny")
    party.next_evening()
    party.seat_without_phone("Ben")
    party.start("deal_only")
    assert "A game is still running" in club.owner.get(club.players_preview("Ben", "Benny")).words


def test_a_guest_takes_over_their_imported_history_in_mid_game(club, party):
    club.played("Azul", Ben=9, Ana=1)
    guest = party.join("Benny")
    party.start("score_pad", name="Uno")
    save(guest, Benny="7")
    club.merge_players("Ben", "Benny")
    assert totals(guest) == {"Ana": "0", "Ben": "7"}
    party.host.move("finish")
    assert points(party)["Ben"] == 20


def test_a_past_match_still_tells_its_story(club, party):
    party.seat_without_phone("Benny")
    play(party, "Uno", Benny="7")
    party.seat_without_phone("Ben")
    club.merge_players("Ben", "Benny")
    story = club.owner.get(f"{party.url}/history").select(".pad-sheet .name")
    assert [name.text for name in story] == ["Ben", "Ana"]
    assert not party.host.stage().moves("undo")


def test_merging_is_the_owners_and_stays_in_the_group(club, party, outsider):
    ben = party.join("Ben")
    preview, keep = club.players_preview("Ana", "Ben"), club.player_id("Ana")
    for phone, status in ((ben, 403), (outsider, 404)):
        assert phone.get(preview).status == phone.post(preview, keep=keep).status == status
    oz = outsider.stage().select_one("[data-player]")["data-player"]
    for other in (oz, keep):
        url = f"{club.url}/players/{keep}/merge/{other}"
        assert club.owner.get(url).status == club.owner.post(url, keep=keep).status == 404
    assert "Choose which name" in club.owner.post(preview, keep=oz).words
