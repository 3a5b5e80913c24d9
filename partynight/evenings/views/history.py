"""An evening in retrospect: its podium, awards and results, and the story of each match."""

from flask import Blueprint, Response, render_template, request, url_for
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from partynight.db.base import db
from partynight.engine.game import AnyGame
from partynight.engine.protocol import View
from partynight.engine.registry import games_by_key
from partynight.evenings.access import visit
from partynight.evenings.finale import load_finale
from partynight.evenings.made_cards import matches_with_made_cards, save_made_cards, saved_deck
from partynight.evenings.match_models import Match
from partynight.evenings.models import Evening
from partynight.groups.access import changing_group
from partynight.groups.looks import Person
from partynight.scores.awards import awards_for
from partynight.scores.corrections import is_amended
from partynight.scores.history import Scope, plays_in
from partynight.scores.models import Result
from partynight.scores.standings import standings_in
from partynight.web.responses import redirect_303

blueprint = Blueprint("history", __name__)


@blueprint.get("/evenings/<evening_id>/history")
def history(evening_id: str) -> str:
    evening, me = visit(evening_id)
    scope = Scope(evening.group_id, evening.date, evening.date, evening_id=evening.id)
    plays = plays_in(scope).options(selectinload(Result.changes))
    results = db.session.scalars(plays.order_by(Result.number)).all()
    matches = select(Match).where(Match.evening == evening, Match.result_id.is_not(None))
    return render_template(
        "evenings/history.html",
        evening=evening,
        me=me,
        table=standings_in(scope),
        awards=awards_for(results),
        results=results,
        stories={match.result_id: _story(match) for match in db.session.scalars(matches)},
        piles=[
            (match, games_by_key()[match.game], faces, saved_deck(match))
            for match, faces in matches_with_made_cards(evening)
        ],
        people=_people(evening),
    )


@blueprint.get("/evenings/<evening_id>/poster")
def poster(evening_id: str) -> str:
    """The finale as one picture."""
    evening = visit(evening_id)[0]
    return render_template("evenings/poster.html", evening=evening, finale=load_finale(evening))


@blueprint.post("/evenings/<evening_id>/pile/deck")
def save_cards(evening_id: str) -> Response:
    """Save the cards that the players made in a match as a deck."""
    evening = visit(evening_id)[0]
    with changing_group(evening.group_id):
        save_made_cards(evening, request.form.get("match", type=int))
    return redirect_303(url_for("decks.index", group_id=evening.group_id))


@blueprint.app_template_global()
def story_of(result: Result) -> tuple[Evening, dict[str, Person], AnyGame, View, bool] | None:
    """For a play's own page, which knows nothing of matches."""
    match = db.session.scalar(select(Match).filter_by(result_id=result.id))
    return (match.evening, _people(match.evening), *_story(match)) if match else None


def _people(evening: Evening) -> dict[str, Person]:
    return {seat.id: Person.of(seat.player) for seat in evening.all_seats}


def _story(match: Match) -> tuple[AnyGame, View, bool]:
    """Its game, what anyone may know of it, and whether its result has since been corrected."""
    game = games_by_key()[match.game]
    amended = match.result is not None and is_amended(match.result)
    return game, game.rules.view(game.decode(match.state), None), amended
