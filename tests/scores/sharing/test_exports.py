"""Every play as JSON and CSV, and back again."""

import re
from datetime import date

import pytest
from msgspec.structs import replace
from sqlalchemy import select

from partynight.db.base import db
from partynight.groups.players import add_player
from partynight.scores.corrections import correct
from partynight.scores.files.history import read_history
from partynight.scores.models import Result, Season
from partynight.scores.points import Finish, Play
from partynight.scores.results import play_of, record_play
from partynight.scores.seasons import seasons_of
from partynight.scores.shelf import game_run_as, rename_game, shelve, shelve_for_app
from tests.games.werewolf.village import classic
from tests.phones import Party
from tests.scores.imports.steps import changing, exported, fetch, import_file, preview, table, undo

DAY = date(2026, 3, 1)


@pytest.fixture
def club(party):
    """A history with every kind of fact in it."""
    with changing(party) as group:
        ana = group.owner.id
        ben, sum_, cy, _ = (add_player(group, name) for name in ("Ben", "=1+1", "Cy", "Newcomer"))
        ben.retired = True
        ben, sum_ = ben.id, sum_.id
        uno = shelve(group.id, "Uno", "lowest")
        wolves = shelve_for_app(group.id, "Werewolf", "teams")
        rename_game(wolves, "Wolves")
        base = Play(game_id=uno.id, date=DAY, finishes=(Finish(ana), Finish(ben)))
        scores = (Finish(ana, score=-2.5), Finish(sum_, score=7), Finish(None, score=9))
        sides = (Finish(ana, True, side="town", role="mystic"), Finish(ben, side="werewolves"))
        for facts in (
            {"finishes": scores, "scoring": "lowest", "note": "Close.\n=So close"},
            {"finishes": scores, "scoring": "lowest"},
            {"finishes": scores, "nobody_won": True},
            {"finishes": scores, "just_for_fun": True},
            {"finishes": (Finish(ben, place=2), Finish(sum_, place=1)), "scoring": "places"},
            {"finishes": sides, "scoring": "teams", "game_id": wolves.id, "moderator_id": cy.id},
            {"scoring": "cooperative"},
            {"scoring": "cooperative", "nobody_won": True, "date": date(2025, 1, 1)},
        ):
            record_play(group.id, replace(base, **facts))
        correct(record_play(group.id, replace(base, note="A mistake")), None, group.owner)
        days = {"first_day": DAY, "last_day": DAY, "ranking": "average", "least_plays": 2}
        db.session.add(Season(group_id=group.id, name="Spring", games=[uno], **days))
    return party


def history(party):
    """Straight from the database, with names in place of ids."""
    with changing(party) as group:
        names = {player.id: player.name for player in group.players}
        query = select(Result).filter_by(group_id=group.id, deleted_at=None)
        return [
            replace(
                play := play_of(result),
                game_id=result.game.name,
                moderator_id=names.get(play.moderator_id),
                finishes=[replace(f, player_id=names.get(f.player_id)) for f in play.finishes],
            )
            for result in db.session.scalars(query.order_by(Result.date, Result.number))
        ]


def season_table(party):
    with changing(party) as group:
        [season] = seasons_of(group.id)
        season_id = season.id
    return fetch(party, f"standings.csv?season={season_id}").text


@pytest.mark.both_engines
def test_the_json_gives_an_empty_group_the_same_history_and_standings(club, app):
    copy = Party(app)
    empty = exported(copy)
    import_file(copy, fetch(club, "plays.json").data)
    assert history(copy) == history(club)
    assert fetch(copy, "standings.csv").text == fetch(club, "standings.csv").text
    assert season_table(copy) == season_table(club)
    assert exported(copy) == exported(club)
    with changing(copy) as group:
        assert game_run_as(group.id, "Werewolf").name == "Wolves"
    undo(copy)
    assert exported(copy) == empty


def test_the_csv_reads_back_and_a_formula_stays_text(club, app):
    sheet, copy = fetch(club, "plays.csv").data, Party(app)
    assert b",'=1+1," in sheet
    assert b",=" not in sheet
    plays = read_history(fetch(club, "plays.json").data).plays
    assert read_history(sheet).plays == tuple(
        replace(play, scoring=None, undecided=play.undecided and play.cooperative) for play in plays
    )
    import_file(copy, sheet)
    assert table(copy) == table(club)
    assert "=1+1,20,1,4" in [row.lstrip("'") for row in table(copy)]


@pytest.mark.parametrize("file", ["plays.json", "plays.csv"])
def test_a_groups_own_export_adds_nothing(club, file):
    assert "Nothing in this file is new" in preview(club, fetch(club, file).data).words


def test_a_longer_export_adds_no_season_or_player_twice(club, app):
    copy = Party(app)
    import_file(copy, fetch(club, "plays.json").data)
    with changing(copy) as group:
        seasons_of(group.id)[0].name = "Renamed"
        next(player for player in group.players if player.name == "Cy").name = "Cyrus"
    with changing(club) as group:
        moderated = select(Result).filter_by(group_id=group.id, scoring="teams")
        record_play(group.id, play_of(db.session.scalar(moderated)))
    assert "1 play was imported." in import_file(copy, fetch(club, "plays.json").data).words
    export = exported(copy)
    assert [season["name"] for season in export["seasons"]] == ["Renamed"]
    assert export["plays"][-1]["moderator"] == "Cyrus"
    assert len(export["players"]) == len(exported(club)["players"])


def test_a_groups_name_is_safe_as_a_file_name(party):
    with changing(party) as group:
        group.name = '../"熊猫"; x=1'
    assert fetch(party, "plays.csv").headers["Content-Disposition"] == (
        'attachment; filename="..___; x=1.csv"; '
        "filename*=UTF-8''..__%E7%86%8A%E7%8C%AB_%3B%20x%3D1.csv"
    )


def test_nothing_exported_changes_while_werewolf_runs(party, clock):
    party.fill(8)
    import_file(party, "Date,Game,Ana,Ben\n2026-03-01,Azul,1,2\n")
    game = classic(party, clock)

    def exports():
        pages = (fetch(party, file).data for file in ("plays.json", "plays.csv", "scores/share"))
        # A form's token is signed with the real time, so it changes each second.
        return [re.sub(rb'name="csrf_token" value="[^"]*"', b"", page) for page in pages]

    dealt = exports()
    clock.advance(seconds=5)
    game.moderate("start_night")
    game.moderated_night(victim="Ed", looked_at="Ben")
    assert exports() == dealt
    assert not any(b"erewolf" in data for data in dealt)


def test_members_export_and_outsiders_find_nothing(party, outsider):
    ben = party.join("Ben")
    for page in ("plays.csv", "plays.json", "scores/export", "scores/share"):
        assert [phone.get(f"{party.group}/{page}").status for phone in (ben, outsider)] == [
            200,
            404,
        ]
