"""Choosing which device plays a group's sound."""

from typing import cast, get_args

from flask import Blueprint, Response, request
from flask_babel import gettext as _

from partynight.accounts.login import browser_id
from partynight.common.refusal import Refusal
from partynight.evenings.access import hosting
from partynight.evenings.views.back import back_to_the_evening, evening_url
from partynight.groups.models import Speaker
from partynight.web.responses import acknowledge

blueprint = Blueprint("sound", __name__)
blueprint.register_error_handler(Refusal, back_to_the_evening)


@blueprint.post("/evenings/<evening_id>/sound")
def choose(evening_id: str) -> Response:
    speaker = request.form.get("speaker")
    with hosting(evening_id) as evening:
        if speaker not in get_args(Speaker):
            raise Refusal(_("Choose the TV, your phone or no sound."))
        group = evening.group
        group.speaker = cast(Speaker, speaker)
        group.speaker_host_id, group.speaker_browser = evening.host_id, browser_id()
    return acknowledge(evening_url(evening_id))
