from flask import Blueprint, render_template

from partynight.groups.access import member, player_in
from partynight.scores.careers import career_of
from partynight.scores.history import RECENT, latest, plays_in
from partynight.scores.scopes import Scope

blueprint = Blueprint("players", __name__)


@blueprint.get("/players/<player_id>")
def player(group_id: str, player_id: str) -> str:
    me = member(group_id)
    player = player_in(group_id, player_id)
    return render_template(
        "scores/player.html",
        me=me,
        player=player,
        career=career_of(player),
        results=latest(plays_in(Scope(group_id), player), RECENT),
    )
