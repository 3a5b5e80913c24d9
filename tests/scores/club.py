"""A club with years of made-up history, for the tests and the benchmark."""

from contextlib import contextmanager
from datetime import date, timedelta
from random import Random

from sqlalchemy import event, select

from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings.models import Evening
from partynight.groups.players import add_player
from partynight.scores.imports.batches import pack_plays, record_import
from partynight.scores.models import Import, Result, Season
from partynight.scores.points import Finish, Play
from partynight.scores.seasons import seasons_of
from partynight.scores.shelf import game_named, shelve
from tests.phones import NAMES

GAMES = {
    "Azul": "highest",
    "Werewolf": "teams",
    "Uno": "lowest",
    "Chess": "winner",
    "Pandemic": "cooperative",
    "Mario Kart": "places",
    **{f"Game {number}": "highest" for number in range(54)},
}
ROLES = ("werewolf", "mystic", "villager", "villager", "doctor", "werewolf", "villager")
YEARS = 10
TONIGHT = 6


def add_history(party, plays, players):
    """A few regulars and a few favourite games make up most of it. The last plays are tonight's."""
    rng = Random(plays)
    with party.app.app_context(), writing():
        evening = db.session.get(Evening, party.url.split("/")[-1])
        group = evening.group
        for number in range(len(group.players), players):
            add_player(group, NAMES[number] if number < len(NAMES) else f"Guest {number}")
        people = [player.id for player in group.players]
        games = [shelve(group.id, *each) for each in GAMES.items()]
        history = {}
        for left in reversed(range(plays)):
            game = _favouring_the_first(rng, games, 1)[0]
            seated = _favouring_the_first(rng, people, min(players, rng.randint(2, 7)))
            days_ago = 0 if left < TONIGHT else 1 + left * YEARS * 365 // plays
            history[f"{plays}-{left}"] = Play(
                game_id=game.id,
                date=evening.date - timedelta(days=days_ago),
                finishes=_finishes(rng, game.scoring, seated),
                scoring=game.scoring,
                evening_id=None if days_ago else evening.id,
            )
        batches = pack_plays(list(history), history.values())
        record_import(Import(group_id=group.id, file_name="history.csv"), batches)
        for year in range(evening.date.year - min(YEARS, plays // 10), evening.date.year + 1):
            db.session.add(_season(group.id, year))


def pages_of(party):
    """Every page of the scoreboard, for the busiest player and game."""
    group, group_id = party.group, party.group.split("/")[-1]
    with party.app.app_context():
        game = game_named(group_id, "Azul").id
        season = seasons_of(group_id)[1]
        play = db.session.scalar(select(Result.id).filter_by(game_id=game).order_by(Result.number))
    return {
        "all time": f"{group}/scores",
        "tonight": f"{group}/scores?when=tonight",
        "year": f"{group}/scores?when={season.first_day.year}&sort=wins",
        "season": f"{group}/scores?season={season.id}",
        "one game": f"{group}/scores?game={game}",
        "charts": f"{group}/scores/charts",
        "ratings": f"{group}/games/{game}/ratings",
        "share": f"{group}/scores/share",
        "share ratings": f"{group}/scores/share?ratings={game}",
        "csv": f"{group}/standings.csv",
        "plays": f"{group}/plays",
        "oldest plays": f"{group}/plays?page=99999",
        "deleted plays": f"{group}/plays/deleted",
        "play": f"{group}/plays/{play}",
        "edit play": f"{group}/plays/{play}/edit",
        "pick game": f"{group}/plays/new",
        "record": f"{group}/games/{game}/record",
        "player": f"{group}/players/{party.player_id('Ana')}",
        "games": f"{group}/games",
        "game": f"{group}/games/{game}",
        "edit game": f"{group}/games/{game}/edit",
        "seasons": f"{group}/seasons",
        "edit season": f"{group}/seasons/{season.id}/edit",
        "evenings": f"{group}/evenings",
        "evening": f"{party.url}/history",
    }


@contextmanager
def counting_queries(app):
    queries = []

    def note(connection, cursor, statement, *rest):
        queries.append(statement)

    with app.app_context():
        engine = db.engine
    event.listen(engine, "before_cursor_execute", note)
    yield queries
    event.remove(engine, "before_cursor_execute", note)


def _favouring_the_first(rng, items, wanted):
    chosen = {}
    while len(chosen) < wanted:
        chosen[items[int(len(items) * rng.random() ** 3)]] = True
    return list(chosen)


def _finishes(rng, scoring, seated):
    lucky = rng.random() < 0.5

    def finish(number, player):
        if scoring == "teams":
            is_wolf = ROLES[number] == "werewolf"
            side = "werewolves" if is_wolf else "town"
            return Finish(player, is_wolf == lucky, side=side, role=ROLES[number])
        if scoring == "places":
            return Finish(player, place=number + 1)
        if scoring in ("winner", "cooperative"):
            return Finish(player, won=number == 0 and (lucky or scoring == "winner"))
        return Finish(player, score=rng.randint(20, 120))

    return tuple(finish(*each) for each in enumerate(seated))


def _season(group_id, year):
    return Season(
        group_id=group_id,
        name=f"League {year}",
        first_day=date(year, 1, 1),
        last_day=date(year, 12, 31),
        ranking="points",
        least_plays=5,
    )
