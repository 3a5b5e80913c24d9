"""The rules that every source's plays go through: tidying, checking, and giving each a key."""

from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache, partial
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from partynight.common.limits import (
    GAME_NAME_LENGTH,
    LOCATION_LENGTH,
    NAME_LENGTH,
    NOTE_LENGTH,
    PLAY_MINUTES,
)
from partynight.common.marking import N_
from partynight.common.text import fold_case, tidy_lines
from partynight.files.messages import Skipped, excerpt
from partynight.scores.files import limits
from partynight.scores.files.names import Spellings, folded
from partynight.scores.files.readings import (
    RawPlay,
    ReadChoices,
    ReadOptions,
    ScoreReading,
    Source,
    UnusablePlay,
)
from partynight.scores.files.records import ImportedPlay, ImportedPlayer
from partynight.scores.files.scoring import ScoringRules
from partynight.scores.files.values import plausible, plausible_place

NO_PLAYERS = N_("This has no players.")
NO_GAME = N_("This has no game.")
NO_NAME = N_("A player has no name.")
NOT_A_DATE = N_("“%(text)s” is not a date. Write it like 2026-03-14.")

_KEY_LENGTH = 200
_TOO_MANY_PLAYERS = N_("This play has more than %(limit)s players.")
_TWICE = N_("“%(name)s” is in this play twice.")
_LONG_NOTE = N_("The note is longer than %(limit)s characters. Shorten it.")
_LONG_EXPANSIONS = N_("The list of expansions is longer than %(limit)s characters. Shorten it.")
_REPEAT = N_("This is the same play as an earlier one: it has the same id.")
_BAD_KEY = N_("This play's id is not valid.")

_spelling = lru_cache(maxsize=8192)(fold_case)


def gather(
    source: Source, found: Iterable[RawPlay | Skipped], options: ReadOptions, *, exact: bool = False
) -> ScoreReading:
    """Tidy the plays, give each its key and its winners, and skip those that cannot be used."""
    rules, tidier, occurrences = ScoringRules(options), _Tidier(exact), Counter[str]()
    plays: dict[str, ImportedPlay] = {}
    lines, skipped, players = [], [], 0
    for raw in found:
        if isinstance(raw, Skipped):
            skipped.append(raw)
        else:
            try:
                play, key = tidier.tidied(raw.play), _key(raw, source, plays, occurrences)
                plays[key] = rules.apply(replace(play, key=key), raw)
                lines.append(raw.line)
                players += len(play.players)
            except UnusablePlay as broken:
                skipped.append(Skipped(raw.line, broken.reason, excerpt(raw.play.game)))
        limits.check_counts(len(plays), players)
        limits.check_skipped(skipped)
    return ScoreReading(
        source,
        plays=tuple(plays.values()),
        lines=tuple(lines),
        skipped=tuple(sorted(skipped, key=lambda each: each.line)),
        notes=tuple(rules.notes()),
        used=options,
        alternatives=ReadChoices(derivable=rules.derivable, team_plays=rules.team_plays.total()),
        game_scorings=rules.game_scorings,
    )


class _Tidier:
    """Checks one file's plays, and gives each name one spelling throughout."""

    def __init__(self, exact: bool) -> None:
        self._names, self._games = Spellings(NAME_LENGTH, exact=exact), Spellings(GAME_NAME_LENGTH)
        self._locations = Spellings(LOCATION_LENGTH, exact=True)
        self._expansions = Spellings(GAME_NAME_LENGTH, exact=True)
        tidied = partial(_tidied_player, self._names, Spellings(GAME_NAME_LENGTH))
        # People repeat their scores, and equal lines then share one record.
        self._player = lru_cache(maxsize=limits.SHARED_LINES)(tidied)
        self._note = lru_cache(maxsize=100)(tidy_lines)

    def tidied(self, play: ImportedPlay) -> ImportedPlay:
        _check(play)
        players = tuple(map(self._player, play.players))
        _check_distinct(players)
        return replace(
            play,
            game=self._games.of(play.game),
            players=players,
            moderator=play.moderator and self._names.of(play.moderator),
            note=self._note(play.note),
            location=play.location and self._locations.of(play.location),
            minutes=play.minutes if 0 < (play.minutes or 0) <= PLAY_MINUTES else None,
            expansions=play.expansions and self._expansions_of(play),
        )

    def _expansions_of(self, play: ImportedPlay) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(filter(None, map(self._expansions.of, play.expansions))))
        if len("\n".join(names)) > NOTE_LENGTH:
            raise UnusablePlay(_LONG_EXPANSIONS, limit=NOTE_LENGTH)
        return names


def _key(found: RawPlay, source: Source, taken: Container[str], occurrences: Counter[str]) -> str:
    given = found.play.key
    if given and given not in taken:
        return given
    # In a sheet, a key repeats when someone copies an exported row to start a new play.
    if given and source != "sheet":
        raise UnusablePlay(_REPEAT)
    digest = _content_digest(found)
    while True:
        occurrences[digest] += 1
        if (key := f"content:{digest}:{occurrences[digest]}") not in taken:
            return key


def check_player_count(players: int) -> None:
    if players > limits.PLAYERS_IN_A_PLAY:
        raise UnusablePlay(_TOO_MANY_PLAYERS, limit=limits.PLAYERS_IN_A_PLAY)


def _tidied_player(names: Spellings, labels: Spellings, player: ImportedPlayer) -> ImportedPlayer:
    return replace(
        player,
        name=names.of(player.name),
        score=plausible(player.score),
        place=plausible_place(player.place),
        side=(player.side and labels.of(player.side)) or None,
        role=(player.role and labels.of(player.role)) or None,
    )


def _check(play: ImportedPlay) -> None:
    if not folded(play.game):
        raise UnusablePlay(NO_GAME)
    if play.date.year not in limits.YEARS:
        raise UnusablePlay(NOT_A_DATE, text=play.date.isoformat())
    if len(play.note) > NOTE_LENGTH:
        raise UnusablePlay(_LONG_NOTE, limit=NOTE_LENGTH)
    if len(play.key) > _KEY_LENGTH or not play.key.isprintable():
        raise UnusablePlay(_BAD_KEY)
    check_player_count(len(play.players))
    if not play.players:
        raise UnusablePlay(NO_PLAYERS)
    if not all(folded(player.name) for player in play.players):
        raise UnusablePlay(NO_NAME)


def _check_distinct(players: tuple[ImportedPlayer, ...]) -> None:
    seen = set()
    for name in (player.name for player in players if not player.anonymous):
        if name in seen:
            raise UnusablePlay(_TWICE, name=excerpt(name))
        seen.add(name)


def _content_digest(found: RawPlay) -> str:
    """Identify a play that has no id. Groups store this, so it must never change.

    A note makes no new play, and nor does adding winners or places to one that has scores.
    """
    play = found.play
    scores = [
        None if position in found.open_sums else plausible(player.score)
        for position, player in enumerate(play.players)
    ]
    scored = any(score is not None for score in scores)
    players = sorted(
        (_spelling(each.name), repr(score if scored else (plausible_place(each.place), each.won)))
        for each, score in zip(play.players, scores, strict=True)
    )
    content = msgspec.json.encode((play.date, _spelling(play.game), players))
    return blake2b(content, digest_size=12).hexdigest()
