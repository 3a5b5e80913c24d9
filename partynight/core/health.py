"""The route that a proxy or a monitor asks."""

from flask import Blueprint, Response
from sqlalchemy import select

from partynight.core.db import db
from partynight.core.models import Installation

blueprint = Blueprint("core", __name__)


@blueprint.get("/healthz")
def healthz() -> Response:
    db.session.scalar(select(Installation.id))
    return Response("ok\n", mimetype="text/plain")
