"""Choosing a language."""

from flask import Blueprint

blueprint = Blueprint("language", __name__)
