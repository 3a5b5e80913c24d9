"""The page on which anyone can read about the built-in roles."""

from flask import Blueprint, render_template, request

from partynight.games.werewolf.roles.role_filter import RoleFilter, by_level
from partynight.games.werewolf.rules.roles import BUILT_IN

blueprint = Blueprint("role_guide", __name__)


@blueprint.get("/how-to-play/werewolf/roles")
def show() -> str:
    return render_template(
        "games/werewolf/roles/guide.html",
        filter=RoleFilter(request.args),
        groups=by_level(BUILT_IN.values()),
    )
