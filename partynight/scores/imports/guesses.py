"""The reader's guesses as a preview's fields, and those fields as the reader's options."""

from collections.abc import Iterator, Mapping

import msgspec
from flask_babel import LazyString
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from msgspec import Struct
from werkzeug.datastructures import MultiDict

from partynight.common.limits import GAME_NAME_LENGTH
from partynight.common.refusal import Refusal
from partynight.common.text import tidy
from partynight.files.decoding import ENCODINGS
from partynight.scores.files.readings import Field, ReadOptions, ScoreReading
from partynight.scores.files.sheets.model import SEAT_FACTS, seat_columns
from partynight.web.languages import current_language

GUESSES = {
    "worksheet": _l("Worksheet"),
    "encoding": _l("Encoding"),
    "separator": _l("Separator"),
    "header": _l("Header"),
    "rows": _l("What a row is"),
    "lists": _l("Names in a cell"),
    "sideways": _l("Which way the sheet lies"),
    "date_order": _l("Order of dates"),
    "decimal_mark": _l("Decimal mark"),
    "team_scores": _l("Teammates' scores"),
}
SEPARATORS = {"\t": _l("Tab"), ";": _l("Semicolon"), ",": _l("Comma"), "|": _l("Vertical bar")}
ROWS = {
    "plays": _l("A whole play"),
    "players": _l("One player or team of a play"),
    "rounds": _l("A round: add the rows up"),
    "totals": _l("A round, with the totals so far"),
}
LISTS = {"True": _l("A cell can list several players"), "False": _l("A cell is always one name")}
SIDEWAYS = {"False": _l("Headings along the top"), "True": _l("Headings down the side")}
# What release 0.1.0 posted as `shape`.
SHAPES: dict[str, dict[str, object]] = {
    "row_per_player": {"rows": "players", "lists": False},
    "column_per_player": {"rows": "plays"},
    "player_list": {"rows": "plays", "lists": True},
}
DATE_ORDERS = {"dmy": _l("Day first: 3/4 is 3 April"), "mdy": _l("Month first: 3/4 is 4 March")}
DECIMAL_MARKS = {
    ".": _l("Point: 1,234 is over a thousand"),
    ",": _l("Comma: 1,234 is less than two"),
}
TEAM_SCORES = {
    "per_player": _l("Per player: add them up"),
    "per_team": _l("Per team: don't add them up"),
}
FIELDS: dict[Field, LazyString] = {
    "date": _l("Date"),
    "game": _l("Game"),
    "player": _l("Player or players"),
    "scored_players": _l("Players with scores: Ana (61)"),
    "winner": _l("The winner's name"),
    "loser": _l("The loser's name"),
    "finisher": _l("Who came 1st, 2nd, 3rd…"),
    "player_score": _l("This player's scores"),
    "player_place": _l("This player's places"),
    "player_won": _l("Whether this player won"),
    "score": _l("Score"),
    "scores": _l("Both scores: 3-1"),
    "place": _l("Place"),
    "won": _l("Won, yes or no"),
    "side": _l("Team"),
    "role": _l("Role"),
    "started": _l("Started, yes or no"),
    "play": _l("Number of the play"),
    "round": _l("Round"),
    "table": _l("Table number"),
    "note": _l("Note"),
    "location": _l("Location"),
    "duration": _l("Duration"),
    "expansions": _l("Expansions"),
    "moderator": _l("Moderator"),
    "for_fun": _l("Just for fun, yes or no"),
    "lowest_wins": _l("Lowest wins, yes or no"),
    "cooperative": _l("Co-operative, yes or no"),
    "scores_per_player": _l("Teammates' scores are added up, yes or no"),
    "anonymous": _l("Anonymous, yes or no"),
    "key": _l("partynight's key"),
    "ignore": _l("Not used"),
}

AUTOMATIC = ""
COLUMN, OWNER = "column-", "owner-"
MOST_COLUMNS = 200
# Each column lists them all.
MOST_SEATS = 30

_SINGLE = (*GUESSES, "game", "date", "lowest_wins", "derive_winners")


class Choice(Struct, frozen=True):
    """A drop-down list: its labels by value."""

    name: str
    label: str
    options: Mapping[str, str | LazyString]
    chosen: str


class ColumnChoice(Struct, frozen=True):
    """What one of a sheet's columns holds and, where that matters, whose it is."""

    holds: Choice
    example: str
    owner: Choice | None
    is_asked: bool

    @property
    def is_chosen(self) -> bool:
        return bool(self.holds.chosen or (self.owner and self.owner.chosen))


def options_from(posted: MultiDict[str, str]) -> ReadOptions:
    given = {name: value for name, value in posted.items() if value != AUTOMATIC}
    options: dict[str, object] = {name: given[name] for name in _SINGLE if name in given}
    options["language"] = current_language()
    options["game"] = _game(posted.get("game", ""))
    options["lowest_wins_in"] = posted.getlist("lowest_wins_in")
    for option, prefix in (("columns", COLUMN), ("owners", OWNER)):
        fields = (name for name in given if name.startswith(prefix))
        options[option] = {name.removeprefix(prefix): given[name] for name in fields}
    if shape := given.get("shape"):
        options = SHAPES.get(shape, {"rows": shape}) | options
    if given.get("separator") not in SEPARATORS:
        options["separator"] = None
    try:
        return msgspec.convert(options, ReadOptions, strict=False, str_keys=True)
    except msgspec.ValidationError as error:
        # Everything else is picked from a list.
        raise Refusal(_("Pick a date, or type it like 2026-03-14.")) from error


def guesses(reading: ScoreReading, posted: Mapping[str, str]) -> dict[str, Choice]:
    """A drop-down list for each guess that this reading made, by the name of its option."""
    asked = dict.fromkeys(question.option for question in reading.questions)
    used = msgspec.structs.asdict(reading.used) | asked
    return {
        name: _guess(name, str(GUESSES[name]), offered, used[name], posted)
        for name, offered in _alternatives(reading).items()
        if len(offered) > 1 or posted.get(name)
    }


def column_guesses(reading: ScoreReading, posted: Mapping[str, str]) -> Iterator[ColumnChoice]:
    used, offered = reading.used, reading.alternatives
    labels = [
        _("Column %(number)d: %(example)s", number=index + 1, example=heading)
        for index, heading in enumerate(offered.columns[:MOST_COLUMNS])
    ]
    seated = [index for index in seat_columns([*used.columns.values()]) if index < len(labels)]
    asked = {index for question in reading.questions for index in question.columns}
    fields = {str(field): words for field, words in FIELDS.items()}
    for index, label in enumerate(labels):
        # A guess that is in doubt has to be picked, so it is not offered as the answer.
        is_fact = used.columns.get(index) in SEAT_FACTS and len(seated) > 1
        guess = None if index in asked and not is_fact else used.columns.get(index)
        holds = _guess(f"{COLUMN}{index}", label, fields, guess, posted)
        owner = None
        if (is_fact or index in seated[1:]) and len(seated) <= MOST_SEATS:
            owners = {str(at): offered.columns[at] or labels[at] for at in seated}
            owners |= {str(index): _("Nobody")} if index in seated else {}
            question = _("In a team with") if index in seated else _("Belongs to")
            whose = None if index in asked and is_fact else used.owners.get(index)
            owner = _guess(f"{OWNER}{index}", question, owners, whose, posted)
        yield ColumnChoice(holds, offered.examples[index], owner, index in asked)


def _guess(
    name: str,
    label: str,
    offered: Mapping[str, str | LazyString],
    used: object,
    posted: Mapping[str, str],
) -> Choice:
    chosen = posted.get(name, AUTOMATIC)
    if chosen or used is None or str(used) not in offered:
        # Teammates' scores are guessed play by play, so no one choice was used.
        is_open = used is None and name != "team_scores"
        automatic = _("Choose…") if is_open else _("Automatic")
    else:
        automatic = _("%(choice)s (guessed)", choice=offered[str(used)])
    return Choice(name, label, {AUTOMATIC: automatic, **offered}, chosen)


def _alternatives(reading: ScoreReading) -> dict[str, Mapping[str, str | LazyString]]:
    offered, used = reading.alternatives, reading.used
    headers = {
        str(line): _("Line %(number)d: %(text)s", number=line, text=text)
        for line, text in offered.headers
    }
    return {
        "worksheet": {name: name for name in offered.worksheets},
        "encoding": ENCODINGS if used.encoding else {},
        "separator": SEPARATORS if used.separator and reading.source == "sheet" else {},
        "header": headers | {"0": _("There is no header")},
        "rows": ROWS if offered.columns else {},
        "lists": LISTS if offered.columns else {},
        "sideways": SIDEWAYS if offered.columns else {},
        "date_order": DATE_ORDERS if offered.doubtful_dates else {},
        "decimal_mark": DECIMAL_MARKS if offered.doubtful_score else {},
        "team_scores": TEAM_SCORES if offered.team_plays else {},
    }


def _game(typed: str) -> str | None:
    if len(name := tidy(typed)) > GAME_NAME_LENGTH:
        raise Refusal(
            _("A game's name can have at most %(limit)d characters.", limit=GAME_NAME_LENGTH)
        )
    return name or None
