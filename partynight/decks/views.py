from flask import Blueprint, render_template

from partynight.decks.catalogue import playable_decks
from partynight.groups.access import member

blueprint = Blueprint("decks", __name__)


@blueprint.get("/groups/<group_id>/decks")
def shelf(group_id: str) -> str:
    return render_template(
        "shared/group_layout.html", me=member(group_id), decks=playable_decks(group_id)
    )


@blueprint.get("/groups/<group_id>/decks/new")
def new(group_id: str) -> str:
    return render_template("shared/group_layout.html", me=member(group_id))
