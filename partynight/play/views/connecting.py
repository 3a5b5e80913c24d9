"""Help for when a phone can't connect."""

from flask import Blueprint

blueprint = Blueprint("connecting", __name__)
