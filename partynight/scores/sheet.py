"""The part of a play's form that has a row for each player."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flask_babel import gettext as _
from msgspec.structs import replace

from partynight.core.limits import NAME_LENGTH, SIDE_LENGTH
from partynight.core.refusal import Refusal
from partynight.core.text import fold, tidy
from partynight.formats.plays.records import Scoring
from partynight.games.werewolf.roles import BUILT_IN
from partynight.groups.models import Group, Player
from partynight.groups.players import add_player, player_named
from partynight.scores.edits import keyed
from partynight.scores.numbers import as_typed, read_place, read_score
from partynight.scores.points import Finish, Play
from partynight.scores.wording import FACTS, SIDES

NEWCOMERS = 8
ASKED_FOR: dict[Scoring, tuple[str, ...]] = {
    "highest": ("score",),
    "lowest": ("score",),
    "places": ("place",),
    "teams": ("side", "score"),
}


@dataclass
class Row:
    """What is typed beside one player, or beside the name of a new one."""

    key: str
    player: Player | None = None
    # What the form started with, if they were in the play.
    shown: Finish | None = None
    played: bool = False
    won: bool = False
    name: str = ""
    texts: dict[str, str] = field(default_factory=dict)
    error: str | None = None

    def __post_init__(self) -> None:
        self.played = self.shown is not None
        self.won = self.shown is not None and self.shown.won
        self.texts = {fact: as_typed(getattr(self.shown, fact, None)) for fact in FACTS}

    @property
    def is_newcomer(self) -> bool:
        return self.player is None and self.shown is None

    @property
    def is_out_of_sight(self) -> bool:
        return self.player is not None and self.player.retired and not self.played

    def fill_in(self, posted: Mapping[str, str]) -> None:
        """A new score or crown says that they played as well as a tick does."""
        won = f"won-{self.key}" in posted
        texts = {
            fact: tidy(posted.get(f"{fact}-{self.key}", text)) for fact, text in self.texts.items()
        }
        added = won > self.won or any(texts[fact] not in ("", self.texts[fact]) for fact in FACTS)
        self.name = tidy(posted.get(f"name-{self.key}", "")) if self.is_newcomer else ""
        self.played = f"played-{self.key}" in posted or added or bool(self.name)
        self.won, self.texts = won, texts

    def finish(self) -> Finish:
        """The facts, without the player, who may not exist yet. Raises ValueError."""
        if self.is_newcomer and not 0 < len(self.name) <= NAME_LENGTH:
            raise ValueError(_("Type a name of at most %(limit)d characters.", limit=NAME_LENGTH))
        side, role = self.texts["side"], self.texts["role"]
        if max(len(side), len(role)) > SIDE_LENGTH:
            raise ValueError(
                _("A team or role can have at most %(limit)d characters.", limit=SIDE_LENGTH)
            )
        score, place = read_score(self.texts["score"]), read_place(self.texts["place"])
        return Finish(None, self.won, score, place, side or None, role or None)


class Sheet:
    def __init__(self, group: Group, shown: Play, scoring: Scoring) -> None:
        self.group, self.scoring = group, scoring
        players = {player.id: player for player in group.players}
        finishes = keyed(shown.finishes)
        self.present = [Row(key, players.get(key), finish) for key, finish in finishes.items()]
        self.others = [Row(each.id, each) for each in players.values() if each.id not in finishes]
        self.newcomers = [Row(f"new-{number}") for number in range(NEWCOMERS)]
        self._has_dealt_roles = any(finish.role in BUILT_IN for finish in shown.finishes)
        is_werewolf = self._has_dealt_roles and scoring == "teams"
        asked = ("side",) if is_werewolf else ASKED_FOR.get(scoring, ())
        # Facts that the play already has stay in sight, however it is scored.
        self.facts = [
            fact for fact in FACTS if fact in asked or any(row.texts[fact] for row in self.present)
        ]
        self._lost_a_player = False

    @property
    def rows(self) -> list[Row]:
        return self.present + self.others + self.newcomers

    @property
    def playing(self) -> list[Row]:
        return [row for row in self.rows if row.played]

    def choices(self, fact: str) -> list[str]:
        """What the app recorded under a key is picked from a list, since nobody knows the keys."""
        keys = {"side": list(SIDES), "role": list(BUILT_IN)}
        if not self._has_dealt_roles or fact not in keys:
            return []
        return list(dict.fromkeys(["", *keys[fact], *(row.texts[fact] for row in self.rows)]))

    def fill_in(self, posted: Mapping[str, str]) -> None:
        for row in self.rows:
            row.fill_in(posted)
        ticked = {name.removeprefix("played-") for name in posted if name.startswith("played-")}
        self._lost_a_player = not ticked <= {row.key for row in self.rows}

    def validate(self) -> bool:
        names = set()
        for row in self.playing:
            name = row.player.name_key if row.player else fold(row.name)
            try:
                row.finish()
            except ValueError as error:
                row.error = str(error)
            if name and name in names:
                row.error = _("%(name)s is in this play already.", name=row.name)
            names.add(name)
        return not any(row.error for row in self.rows)

    def finishes(self) -> tuple[Finish, ...]:
        """Adds the newcomers to the group, so call it inside `writing`."""
        if self._lost_a_player:
            raise Refusal(_("One of these players is no longer in the group. Check who played."))
        finishes = [replace(row.finish(), player_id=self._id_of(row)) for row in self.playing]
        if self.scoring != "teams":
            return tuple(finishes)
        shown = [row.shown or Finish(None) for row in self.playing]
        return _shared_in_teams(shown, _one_spelling_per_side(finishes))

    def _id_of(self, row: Row) -> str | None:
        if row.is_newcomer:
            return (player_named(self.group.id, row.name) or add_player(self.group, row.name)).id
        return row.shown.player_id if row.shown else row.key


def _one_spelling_per_side(finishes: list[Finish]) -> list[Finish]:
    spellings = {fold(each.side): each.side for each in reversed(finishes) if each.side}
    return [replace(each, side=each.side and spellings[fold(each.side)]) for each in finishes]


def _shared_in_teams(shown: list[Finish], typed: list[Finish]) -> tuple[Finish, ...]:
    """What changed beside one player goes for each teammate who had the same, or nothing.

    Other facts stay as they are, since in Werewolf a side can win in part.
    """
    pairs = list(zip(shown, typed, strict=True))
    shared = []
    for was, now in pairs:
        for their_was, their_now in pairs:
            if not now.side or their_now.side != now.side:
                continue
            if their_now.won != their_was.won and now.won == was.won:
                now = replace(now, won=their_now.won)
            untouched = now.score is None or now.score == was.score == their_was.score
            if untouched and their_now.score not in (None, their_was.score):
                now = replace(now, score=their_now.score)
        shared.append(now)
    return tuple(shared)
