"""A group as one file: download it, and open it elsewhere."""

from flask import Blueprint

blueprint = Blueprint("archives", __name__)
