from flask import Blueprint, Response, render_template, request, url_for

from partynight.groups.access import changing_group, member
from partynight.scores.access import row_in
from partynight.scores.models import ShelvedGame
from partynight.scores.ratings.ladders import ladder_of
from partynight.web.responses import redirect_303

blueprint = Blueprint("ratings", __name__)


@blueprint.get("/games/<game_id>/ratings")
def ladder(group_id: str, game_id: str) -> str:
    me = member(group_id)
    game = row_in(ShelvedGame, group_id, game_id)
    return render_template("scores/ratings.html", me=me, game=game, ladder=ladder_of(game))


@blueprint.post("/games/<game_id>/ratings")
def switch(group_id: str, game_id: str) -> Response:
    with changing_group(group_id):
        row_in(ShelvedGame, group_id, game_id).wants_rating = request.form.get("rated") != "no"
    return redirect_303(url_for(".ladder", group_id=group_id, game_id=game_id))
