"""Where an evening's posts lead back to."""

from flask import Response, request, url_for

from partynight.core.refusal import Refusal
from partynight.core.responses import previous_page, refuse


def back_to_the_evening(refusal: Refusal) -> Response:
    evening_id = (request.view_args or {})["evening_id"]
    return refuse(refusal, previous_page(evening_url(evening_id)))


def evening_url(evening_id: str) -> str:
    return url_for("stage.evening", evening_id=evening_id)
