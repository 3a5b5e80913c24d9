"""What a BG Stats export holds that partynight has no place for."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain

import msgspec
from msgspec import Raw, Struct

from partynight.common.limits import MB
from partynight.common.marking import N_
from partynight.files.messages import Message
from partynight.scores.files import contents
from partynight.scores.files.contents import LeftOut

Fields = dict[str, Raw]

# The app's own bookkeeping, which nobody typed or would miss.
_BOOKKEEPING = {
    *("id", "uuid", "entryDate", "modificationDate", "playDateYmd", "manualWinner", "metaData"),
    *("bggLastSync", "lastBggChange", "lastCloudSync", "importPlayId", "nemestatsId"),
    *("about", "userInfo", "deletedObjects", "groups", "preferredImage", "usesTeams"),
}
_EMPTY = {b"0", b"0.0", b"null", b"false", b'""', b"[]", b"{}", b'"[]"', b'"{}"'}
_BGG_LINK = N_("link to BoardGameGeek")
_LABELS = {
    "time": contents.TIME_OF_DAY,
    "seatOrder": contents.SEATS,
    "newPlayer": contents.FIRST_TIME,
    "rating": contents.RATINGS,
    "board": N_("board or variant"),
    "rounds": N_("number of rounds"),
    "scoresheet": N_("score sheets"),
    "tags": N_("tags"),
    "challenges": N_("challenges"),
    "copies": N_("copies owned or wished for"),
    "previouslyPlayedAmount": N_("count of earlier plays"),
    "players": N_("players with no plays"),
    "games": N_("games with no name, or one that is too long"),
    "bggId": _BGG_LINK,
    **dict.fromkeys(("playImages", "urlImage", "urlThumb"), N_("pictures")),
    **dict.fromkeys(
        (
            *("bggName", "bggYear", "designers", "minAge"),
            *("minPlayerCount", "maxPlayerCount", "minPlayTime", "maxPlayTime"),
        ),
        N_("facts from the box, such as designer and year"),
    ),
}
_fields_of = msgspec.json.Decoder(Fields).decode
_lines_of = msgspec.json.Decoder(list[Fields]).decode
_items_of = msgspec.json.Decoder(list[Raw]).decode


class _Lists(Struct):
    players: Raw = Raw()
    games: Raw = Raw(b"[]")
    plays: Raw = Raw(b"[]")


def left_out_notes(
    text: bytes, read_fields: Collection[str], *, idle_players: int, unusable_games: int
) -> Iterator[Message]:
    """`read_fields` has the names of all that the reader takes, at any depth."""
    lists = msgspec.json.decode(text, type=_Lists)
    passed_over = _BOOKKEEPING.union(read_fields)
    plays, games, rest = LeftOut(_LABELS), LeftOut(_LABELS), LeftOut(_LABELS)
    for play in _entries(lists.plays):
        plays.add(_in_play(play, passed_over))
    for game in _entries(lists.games):
        games.add(_filled(game, passed_over))
    rest.add(["players"], idle_players)
    rest.add(["games"], unusable_games)
    # As with an entry, millions of fields would fill the memory.
    if len(text) - len(lists.players) - len(lists.games) - len(lists.plays) < 5 * MB:
        export = _fields_of(text)
        for name in _filled(export, passed_over):
            is_list = bytes(export[name]).startswith(b"[")
            rest.add([name], len(_items_of(export[name])) if is_list else 1)
    yield from plays.notes(contents.OF_PLAYS)
    yield from games.notes(contents.OF_GAMES)
    yield from rest.notes(contents.OF_FILE)


def _entries(entries: Raw) -> Iterator[Fields]:
    """Those that are valid, and small enough to take apart. The reader reports the others."""
    for entry in _items_of(entries):
        if len(entry) < MB:
            with suppress(msgspec.DecodeError):
                yield _fields_of(entry)


def _in_play(play: Fields, passed_over: set[str]) -> list[str]:
    found = _filled(play, passed_over)
    _day, _space, time = bytes(play.get("playDate", b"")).partition(b" ")
    if time.strip(b'0:"'):
        found.append("time")
    try:
        lines = _lines_of(play.get("playerScores", b"[]"))
    except msgspec.DecodeError:
        return found
    if not passed_over.issuperset(chain.from_iterable(lines)):
        found += (name for line in lines for name in _filled(line, passed_over))
    return found


def _filled(entry: Fields, passed_over: set[str]) -> list[str]:
    return [name for name in entry.keys() - passed_over if bytes(entry[name]) not in _EMPTY]
