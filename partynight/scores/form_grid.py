"""The rows of a play's form, in which one player's crown or score can stand for a team's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from flask_babel import gettext as _
from msgspec.structs import replace

from partynight.common.limits import NAME_LENGTH, SIDE_LENGTH
from partynight.common.refusal import Refusal
from partynight.common.text import fold, tidy
from partynight.groups.models import Group, Player
from partynight.groups.players import add_player, player_named
from partynight.scores.files.records import Scoring
from partynight.scores.numbers import as_typed, read_place, read_score
from partynight.scores.pickers import likeliest_players
from partynight.scores.points import Finish, Play, finishes_by_key
from partynight.scores.wording import FACTS, labels_of
from partynight.web.languages import by_name

NEWCOMERS = 8
ASKED_FOR: dict[Scoring, tuple[str, ...]] = {
    "highest": ("score",),
    "lowest": ("score",),
    "places": ("place",),
    "teams": ("side", "score"),
}

# What the form showed beside a player, and what it says now.
ShownAndTyped = tuple[Finish, Finish]


@dataclass
class FormRow:
    """What is typed beside one player, or beside the name of a new one."""

    key: str
    player: Player | None = None
    # What the form started with, if they were in the play.
    shown: Finish | None = None
    played: bool = False
    # Its tick has been on, so that no tick means "left out", whatever else the row says.
    was_ticked: bool = False
    won: bool = False
    name: str = ""
    texts: dict[str, str] = field(default_factory=dict)
    error: str | None = None

    def __post_init__(self) -> None:
        self.played = self.was_ticked = self.shown is not None
        self.won = self.shown is not None and self.shown.won
        self.texts = {fact: as_typed(getattr(self.shown, fact, None)) for fact in FACTS}

    @property
    def is_newcomer(self) -> bool:
        return self.player is None and self.shown is None

    def fill_in(self, posted: Mapping[str, str], *, has_ticks: bool) -> None:
        """Read the row from a post. A new score or crown ticks a player who wasn't unticked.

        A post with no ticks at all, as from a script, unticks nobody.
        """
        won = f"won-{self.key}" in posted
        texts = {
            fact: tidy(posted.get(f"{fact}-{self.key}", text)) for fact, text in self.texts.items()
        }
        has_new_fact = any(texts[fact] not in ("", self.texts[fact]) for fact in FACTS)
        added = has_new_fact or (won and not self.won)
        was_ticked = bool(posted.get(f"ticked-{self.key}")) or (self.was_ticked and has_ticks)
        self.name = tidy(posted.get(f"name-{self.key}", "")) if self.is_newcomer else ""
        self.played = (
            f"played-{self.key}" in posted or (added and not was_ticked) or bool(self.name)
        )
        self.was_ticked = was_ticked or self.played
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


class FormGrid:
    def __init__(self, group: Group, shown: Play, scoring: Scoring) -> None:
        self.group, self.scoring = group, scoring
        players = {player.id: player for player in by_name(group.players)}
        finishes = finishes_by_key(shown.finishes)
        self.present = [FormRow(key, players.get(key), finish) for key, finish in finishes.items()]
        self.others = [
            FormRow(each.id, each) for each in players.values() if each.id not in finishes
        ]
        self.newcomers = [FormRow(f"new-{number}") for number in range(NEWCOMERS)]
        self._has_dealt_roles = any(finish.role in labels_of("role") for finish in shown.finishes)
        was_dealt = self._has_dealt_roles and scoring == "teams"
        asked = ("side",) if was_dealt else ASKED_FOR.get(scoring, ())
        # Facts that the play already has stay in sight, however it is scored.
        self.facts = [
            fact for fact in FACTS if fact in asked or any(row.texts[fact] for row in self.present)
        ]
        self._lost_a_player = False

    @property
    def rows(self) -> list[FormRow]:
        return self.present + self.others + self.newcomers

    @property
    def playing(self) -> list[FormRow]:
        return [row for row in self.rows if row.played]

    @property
    def has_team_scores(self) -> bool:
        return {"side", "score"} <= set(self.facts) and self.scoring != "cooperative"

    def others_to_show(self) -> tuple[list[FormRow], bool]:
        """The rows of those who might have played too, and whether any had to be left off."""
        active = [row.player for row in self.others if row.player and not row.player.retired]
        likely = likeliest_players(self.group.id, active)
        rows = [row for row in self.others if row.key in likely or row.was_ticked]
        return rows, len(likely) < len(active)

    def choices(self, fact: str) -> list[str]:
        """The sides or roles to pick from if the app dealt them, since nobody knows the keys."""
        keys = {fact: list(labels_of(fact)) for fact in ("side", "role")}
        if not self._has_dealt_roles or fact not in keys:
            return []
        return list(dict.fromkeys(["", *keys[fact], *(row.texts[fact] for row in self.rows)]))

    def fill_in(self, posted: Mapping[str, str]) -> None:
        ticked = {name.removeprefix("played-") for name in posted if name.startswith("played-")}
        for row in self.rows:
            row.fill_in(posted, has_ticks=bool(ticked))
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

    def shown_and_typed(self) -> list[ShownAndTyped]:
        """Each player's finish as shown and as typed. Call inside `writing`: it adds newcomers."""
        if self._lost_a_player:
            raise Refusal(_("One of these players is no longer in the group. Check who played."))
        return [
            (row.shown or Finish(None), replace(row.finish(), player_id=self._id_of(row)))
            for row in self.playing
        ]

    def _id_of(self, row: FormRow) -> str | None:
        if row.is_newcomer:
            return (player_named(self.group.id, row.name) or add_player(self.group, row.name)).id
        return row.shown.player_id if row.shown else row.key


def share_in_teams(
    pairs: Sequence[ShownAndTyped], *, scores_per_player: bool
) -> tuple[Finish, ...]:
    """Each finish, with what follows for it from changes to its team.

    Other facts stay as they are, since in some games a side can win in part.
    """
    shared = [
        (was, _with_teammates_changes(was, now, pairs, scores_per_player)) for was, now in pairs
    ]
    facts = ("won", "place") if scores_per_player else ("won", "place", "score")
    return tuple(_as_new_teammate(was, now, shared, facts) for was, now in shared)


def one_spelling_per_side(pairs: Sequence[ShownAndTyped]) -> list[ShownAndTyped]:
    """Respell each newly typed side as the teammates already have it."""
    kept_first = sorted(pairs, key=lambda pair: pair[0].side != pair[1].side)
    spellings = {fold(now.side): now.side for _was, now in reversed(kept_first) if now.side}
    return [
        (was, replace(now, side=spellings[fold(now.side)]))
        if now.side and now.side != was.side
        else (was, now)
        for was, now in pairs
    ]


def require_whole_teams(shown: Sequence[Finish], finishes: Sequence[Finish]) -> None:
    """Refuse newly made teams that mix winners with losers, unless the play had such before."""
    if not _split_sides(shown) and (split := _split_sides(finishes)):
        message = _(
            "Only some of team %(side)s have a crown. Give it to all of them, or to none.",
            side=min(split),
        )
        raise Refusal(message)


def _split_sides(finishes: Sequence[Finish]) -> set[str]:
    winning = {each.side for each in finishes if each.won}
    return {each.side for each in finishes if each.side and not each.won and each.side in winning}


def _with_teammates_changes(
    was: Finish, now: Finish, pairs: Sequence[ShownAndTyped], scores_per_player: bool
) -> Finish:
    """Copy a teammate's changed crown or score, unless this player has their own."""
    for their_was, their_now in pairs:
        if not now.side or their_now.side != now.side:
            continue
        if their_now.won != their_was.won and now.won == was.won:
            now = replace(now, won=their_now.won)
        untouched = now.score is None or now.score == was.score == their_was.score
        if untouched and their_now.score not in (None, their_was.score) and not scores_per_player:
            now = replace(now, score=their_now.score)
    return now


def _as_new_teammate(
    was: Finish, now: Finish, pairs: Sequence[ShownAndTyped], facts: Sequence[str]
) -> Finish:
    """Give a player who changed teams the facts that the new team shares, unless retyped."""
    if not now.side or now.side == was.side:
        return now
    stayed = [theirs for before, theirs in pairs if before.side == theirs.side == now.side]
    for fact in facts:
        values = {getattr(each, fact) for each in stayed}
        if len(values) == 1 and getattr(now, fact) == getattr(was, fact):
            now = replace(now, **{fact: values.pop()})
    return now
