"""A file as its preview shows it, and which player the owner says each of its names is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, islice

from flask_babel import gettext as _
from msgspec import Struct
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from partynight.common.refusal import Refusal
from partynight.common.text import free_name, tidy
from partynight.files.messages import excerpt
from partynight.groups.models import Group, Player
from partynight.groups.similar_names import is_similar_name
from partynight.groups.uploads import read_file, translated
from partynight.scores.files.history import preview_history, why_no_plays
from partynight.scores.files.readings import ScoreReading
from partynight.scores.files.records import ImportedPlay
from partynight.scores.imports.doubts import Doubt, doubts_about, without
from partynight.scores.imports.guesses import (
    Choice,
    ColumnChoice,
    column_guesses,
    guesses,
    options_from,
)
from partynight.scores.imports.matching import Matching, check_room, id_for, match
from partynight.scores.shelf import lowest_wins_in

MOST_PLAYS = 200
MOST_LINES = 2_000

NEW_PLAYER = "new"
# The rarest names keep their automatic match.
MOST_NAMES = 300
# A list of the whole group beside each name grows as names times players. Past this many entries
# the player is typed, with one list of suggestions for all.
MOST_OPTIONS = 6_000
MOST_COMPARISONS = 30_000

# How the fields start that say who one of the file's names is.
_SAME, _PICKED, _TYPED = "same:", "player:", "player-name:"


class ScoreFile(Struct, frozen=True, tag=True):
    name: str
    data: bytes


class NameRow(Struct, frozen=True):
    """One of the file's names, and its player. `choice` has no options if that is typed."""

    choice: Choice
    new_label: str
    lookalike: Player | None


class ImportPreview(Struct, frozen=True):
    group: Group
    file_name: str
    posted: MultiDict[str, str]
    reading: ScoreReading
    matching: Matching
    doubts: dict[Doubt, list[ImportedPlay]]
    problem: str | None = None

    @property
    def is_ready(self) -> bool:
        return self.matching.has_news and not self.problem

    @property
    def guesses(self) -> dict[str, Choice]:
        return guesses(self.reading, self.posted)

    @property
    def columns(self) -> list[ColumnChoice]:
        return list(column_guesses(self.reading, self.posted))

    @property
    def scored_games(self) -> list[str]:
        """The games for which the preview offers "lowest wins": with scores, or already ticked."""
        plays = (play for play in self.reading.plays if not play.lowest_wins)
        unsettled = {play.game for play in plays if any(p.score is not None for p in play.players)}
        ticked = self.posted.getlist("lowest_wins_in")
        return sorted({*sorted(unsettled)[:MOST_NAMES], *ticked}, key=str.casefold)

    def answer_to(self, doubt: Doubt) -> str:
        return _answer_to(doubt, self.posted)

    @property
    def has_open_doubts(self) -> bool:
        return not all(map(self.answer_to, self.doubts))

    def lacks(self, column: str) -> bool:
        return self.reading.source == "sheet" and column not in self.reading.used.columns.values()

    @property
    def names(self) -> list[NameRow]:
        return list(_name_rows(self.group.players, self.matching.player_ids, self.posted))

    @staticmethod
    def first_of(plays: Iterable[ImportedPlay]) -> list[ImportedPlay]:
        """The first plays, as many as fit on a page."""
        first = list(islice(plays, MOST_PLAYS))
        lines = accumulate(len(play.players) for play in first)
        return first[: sum(count <= MOST_LINES for count in lines)]


def preview_of(group: Group, file: ScoreFile, posted: MultiDict[str, str]) -> ImportPreview:
    """Read the file with the posted choices. Only a file that can't be read at all is refused."""
    reading, problem = _read(file, posted, lowest_wins_in(group.id))
    chosen, wrong_name = _matched(group, reading, posted)
    doubts = doubts_about(group, chosen, reading, file.name)
    if left_out := [
        play for each in doubts if _answer_to(each, posted) == "skip" for play in doubts[each]
    ]:
        chosen, wrong_name = _matched(group, without(reading, left_out), posted)
    try:
        check_room(group.id, chosen)
    except Refusal as refusal:
        problem = problem or refusal.message
    return ImportPreview(group, file.name, posted, reading, chosen, doubts, problem or wrong_name)


def _answer_to(doubt: Doubt, posted: Mapping[str, str]) -> str:
    return posted.get(f"doubt-{doubt}", "skip" if doubt == "reread" else "")


def _read(
    file: ScoreFile, posted: MultiDict[str, str], lowest: frozenset[str]
) -> tuple[ScoreReading, str | None]:
    try:
        options = options_from(posted)
        options = replace(options, lowest_on_shelf=lowest)
        reading = read_file(preview_history, file.data, options)
    except Refusal as refusal:
        if not posted:
            raise
        # The guessed reading still supplies the choices, so that this one can be taken back.
        return _read(file, MultiDict(), lowest)[0], refusal.message
    if reading.plays or reading.questions:
        return reading, None
    if reading.source != "sheet" and not posted:
        raise Refusal(translated(why_no_plays(reading)))
    return reading, translated(why_no_plays(reading))


def _matched(
    group: Group, reading: ScoreReading, posted: Mapping[str, str]
) -> tuple[Matching, str | None]:
    """The matching as the owner has changed it, and what is wrong with that, if anything."""
    matching, players = match(group, reading), group.players
    by_id = {NEW_PLAYER: None} | {player.id: player.id for player in players}
    by_name = {player.name_key: player.id for player in players}
    chosen, problem = dict(matching.player_ids), None
    for name, guess in matching.player_ids.items():
        if (picked := posted.get(_SAME + name, posted.get(_PICKED + name))) is not None:
            chosen[name] = by_id.get(picked, guess)
            if picked not in by_id:
                problem = _("One of these players is no longer in the group. Check who played.")
        elif (typed := posted.get(_TYPED + name)) is not None:
            chosen[name] = id_for(typed, by_name)
            if tidy(typed) and not chosen[name]:
                problem = _(
                    "Nobody in this group is called %(typed)s. Beside %(name)s, type one of the "
                    "group's players, or nothing for a new player.",
                    typed=excerpt(typed),
                    name=name,
                )
    return replace(matching, player_ids=chosen), problem


def _name_rows(
    players: Sequence[Player], chosen: Mapping[str, str | None], posted: MultiDict[str, str]
) -> Iterator[NameRow]:
    listed = list(chosen.items())[:MOST_NAMES]
    names = {player.id: player.name for player in players}
    taken, matched = {player.name_key for player in players}, set(chosen.values())
    unmatched = [player for player in players if player.id not in matched]
    different = set(posted.getlist("different"))
    compared = 0
    for name, player_id in listed:
        free = free_name(name, taken)
        new = _("New player") if free == name else _("New: %(name)s", name=free)
        if len(listed) * len(players) <= MOST_OPTIONS:
            choice = Choice(
                _PICKED + name, name, {NEW_PLAYER: new} | names, player_id or NEW_PLAYER
            )
        else:
            typed = names[player_id] if player_id else posted.get(_TYPED + name, "")
            choice = Choice(_TYPED + name, name, {}, typed)
        is_settled = player_id or name in different or compared >= MOST_COMPARISONS
        others = [] if is_settled else unmatched
        compared += len(others)
        alike = (player for player in others if is_similar_name(player.name, name))
        yield NameRow(choice, new, next(alike, None))
