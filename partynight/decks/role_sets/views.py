from flask import Blueprint, render_template

from partynight.decks.role_sets.catalogue import role_sets_for
from partynight.decks.role_sets.wording import TEMPLATE_GLOBALS
from partynight.groups.access import member

blueprint = Blueprint("role_sets", __name__)
for wording in TEMPLATE_GLOBALS:
    blueprint.add_app_template_global(wording)


@blueprint.get("/groups/<group_id>/roles")
def shelf(group_id: str) -> str:
    me = member(group_id)
    return render_template("role_sets/shelf.html", me=me, sets=role_sets_for(group_id))
