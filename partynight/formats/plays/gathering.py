"""The rules that every source's plays go through."""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from partynight.core.limits import GAME_NAME_LENGTH, HISTORY_PLAYS, NAME_LENGTH, NOTE_LENGTH
from partynight.core.text import tidy
from partynight.formats.messages import N_, Message, Unreadable
from partynight.formats.plays import limits
from partynight.formats.plays.names import Spellings, folded
from partynight.formats.plays.readings import Alternatives, Broken, Found, Options, Reading, Source
from partynight.formats.plays.records import Play, Player
from partynight.formats.plays.values import plausible
from partynight.formats.plays.winners import derive_winners
from partynight.formats.skipped import Skipped, excerpt

NO_PLAYERS = N_("This has no players.")
NO_GAME = N_("This has no game.")
NO_NAME = N_("A player has no name.")
NOT_A_DATE = N_("“%(text)s” is not a date. Write it like 2026-03-14.")

_KEY_LENGTH = 200
_CROWD = N_("This play has more than %(limit)s players.")
_TWICE = N_("“%(name)s” is in this play twice.")
_LONG_NOTE = N_("The note is longer than %(limit)s characters. Shorten it.")
_REPEAT = N_("This is the same play as an earlier one: it has the same id.")
_BAD_KEY = N_("This play's id is not valid.")
_NO_WINNER = N_("Plays that have scores but no winner: %(count)s. They give no points.")
_DERIVED = N_("Plays whose winners were derived from their scores: %(count)s.")


def gather(source: Source, found: Iterable[Found | Skipped], options: Options) -> Reading:
    """Tidy the plays, give each its key and its winners, and skip those that cannot be used."""
    history = _History(source, options)
    for item in found:
        history.add(item)
    template = _DERIVED if options.derive_winners else _NO_WINNER
    return Reading(
        source,
        plays=tuple(history.plays.values()),
        lines=tuple(history.lines),
        skipped=tuple(sorted(history.skipped, key=lambda skipped: skipped.line)),
        notes=(Message(template, {"count": history.derivable}),) if history.derivable else (),
        used=options,
        alternatives=Alternatives(derivable=history.derivable),
    )


class _History:
    def __init__(self, source: Source, options: Options) -> None:
        self.plays: dict[str, Play] = {}
        self.lines: list[int] = []
        self.skipped: list[Skipped] = []
        self.derivable = 0
        self._source, self._options = source, options
        self._lowest_wins_in = set(map(folded, options.lowest_wins_in))
        self._names, self._games = Spellings(NAME_LENGTH), Spellings(GAME_NAME_LENGTH)
        self._labels = Spellings(GAME_NAME_LENGTH)
        self._occurrences = Counter[str]()
        self._players = 0

    def add(self, item: Found | Skipped) -> None:
        if isinstance(item, Skipped):
            self.skipped.append(item)
        else:
            try:
                self._keep(item)
            except Broken as broken:
                self.skipped.append(Skipped(item.line, broken.reason, excerpt(item.play.game)))
        too_many = max(len(self.plays), len(self.skipped)) > HISTORY_PLAYS
        if too_many or self._players > limits.PLAYERS_IN_ALL_PLAYS:
            raise Unreadable(limits.TOO_MANY)

    def _keep(self, found: Found) -> None:
        play = self._tidied(found.play)
        # Before any winner is derived, so that the key does not depend on the options.
        key = self._key(play)
        self.plays[key] = self._decided(replace(play, key=key), found.names_winners)
        self.lines.append(found.line)
        self._players += len(play.players)

    def _tidied(self, play: Play) -> Play:
        _check(play)
        return replace(
            play,
            game=self._games.of(play.game),
            players=tuple(map(self._player, play.players)),
            moderator=play.moderator and self._names.of(play.moderator),
            note=play.note and "\n".join(map(tidy, play.note.splitlines())).strip(),
            lowest_wins=play.lowest_wins
            or self._options.lowest_wins
            or (play.scoring is None and folded(play.game) in self._lowest_wins_in),
        )

    def _player(self, player: Player) -> Player:
        return replace(
            player,
            name=self._names.of(player.name),
            score=plausible(player.score),
            place=player.place if 0 < (player.place or 0) <= limits.LAST_PLACE else None,
            side=(player.side and self._labels.of(player.side)) or None,
            role=(player.role and self._labels.of(player.role)) or None,
        )

    def _key(self, play: Play) -> str:
        if play.key and play.key not in self.plays:
            return play.key
        # In a sheet, a key repeats when someone copies an exported row to start a new play.
        if play.key and self._source != "sheet":
            raise Broken(_REPEAT)
        digest = _digest(play)
        while True:
            self._occurrences[digest] += 1
            if (key := f"content:{digest}:{self._occurrences[digest]}") not in self.plays:
                return key

    def _decided(self, play: Play, names_winners: bool) -> Play:
        if not names_winners:
            return derive_winners(play)
        if play.cooperative or any(player.won for player in play.players):
            return play
        derived = derive_winners(play)
        self.derivable += derived != play
        return derived if self._options.derive_winners else play


def _check(play: Play) -> None:
    if not folded(play.game):
        raise Broken(NO_GAME)
    if play.date.year not in limits.YEARS:
        raise Broken(NOT_A_DATE, text=play.date.isoformat())
    if len(play.note) > NOTE_LENGTH:
        raise Broken(_LONG_NOTE, limit=NOTE_LENGTH)
    if len(play.key) > _KEY_LENGTH or not play.key.isprintable():
        raise Broken(_BAD_KEY)
    _check_players(play.players)


def _check_players(players: tuple[Player, ...]) -> None:
    if not players:
        raise Broken(NO_PLAYERS)
    if len(players) > limits.PLAYERS_IN_A_PLAY:
        raise Broken(_CROWD, limit=limits.PLAYERS_IN_A_PLAY)
    seen = set()
    for player in players:
        if not (name := folded(player.name)):
            raise Broken(NO_NAME)
        if not player.anonymous:
            if name in seen:
                raise Broken(_TWICE, name=excerpt(player.name))
            seen.add(name)


def _digest(play: Play) -> str:
    """Groups store keys, so this must never change.

    A note makes no new play, and nor does adding winners or places to one that has scores.
    """
    scored = any(player.score is not None for player in play.players)
    players = sorted(
        (folded(each.name), repr(each.score if scored else (each.place, each.won)))
        for each in play.players
    )
    content = msgspec.json.encode((play.date, folded(play.game), players))
    return blake2b(content, digest_size=12).hexdigest()
