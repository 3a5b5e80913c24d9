"""What screens call the ways of scoring, and the facts on a line."""

from collections.abc import Mapping

from flask import Flask, current_app
from flask_babel import LazyString
from flask_babel import lazy_gettext as _l
from msgspec import Struct

from partynight.scores.files.records import Scoring


class ScoringLabel(Struct, frozen=True):
    picture: str
    name: LazyString
    instruction: LazyString


SCORINGS: dict[Scoring, ScoringLabel] = {
    "winner": ScoringLabel(
        "crown", _l("Only record the winner"), _l("Tap the crown beside whoever won.")
    ),
    "highest": ScoringLabel(
        "bullseye",
        _l("Highest score wins"),
        _l("Type the scores. Tap a crown only to break a tie."),
    ),
    "lowest": ScoringLabel(
        "flag-in-hole",
        _l("Lowest score wins"),
        _l("Type the scores. Tap a crown only to break a tie."),
    ),
    "places": ScoringLabel(
        "sports-medal",
        _l("Finishing order"),
        _l("Type 1 for first, 2 for second. Places can be shared."),
    ),
    "teams": ScoringLabel(
        "crossed-swords",
        _l("Teams"),
        _l("Put teammates in the same team. You need only one crown or one score for each team."),
    ),
    "cooperative": ScoringLabel(
        "handshake", _l("Co-operative"), _l("You all win or lose together.")
    ),
}

FACTS = {"side": _l("Team"), "role": _l("Role"), "place": _l("Place"), "score": _l("Score")}


def add_names(app: Flask, **names: Mapping[str, LazyString]) -> None:
    """Register one game's labels for its sides, roles and averages, for `labels_of`."""
    known = app.extensions.setdefault("score_names", {})
    for kind, words in names.items():
        known.setdefault(kind, {}).update(words)
    app.jinja_env.globals.update(SIDE_NAMES=known["side"], ROLE_NAMES=known["role"])


def labels_of(kind: str) -> Mapping[str, LazyString]:
    """The games' words by key, for a "side", a "role", an "average" or an "unrated" game."""
    names: Mapping[str, LazyString] = current_app.extensions["score_names"].get(kind, {})
    return names
