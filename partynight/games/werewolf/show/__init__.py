"""Werewolf as a show. All of it is worked out from the public view.

`moments` names the pauses for effect, `ring` places the players round the fire, and `replay` and
`awards` look back on a finished game.
"""

from flask import Blueprint

from partynight.games.werewolf.show import awards, moments, replay, ring

blueprint = Blueprint("werewolf_show", __name__)
for function in (
    awards.werewolf_awards,
    moments.stored_reveal,
    replay.replay_frames,
    ring.face_ring,
    ring.village_ring,
):
    blueprint.add_app_template_global(function)
