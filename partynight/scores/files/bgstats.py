"""A BG Stats export (.json), or plays shared from it (.bgsplay)."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from msgspec import Raw, Struct
from msgspec.structs import fields, replace

from partynight.common.limits import GAME_NAME_LENGTH
from partynight.common.marking import N_
from partynight.common.text import tidy
from partynight.files.messages import Message, Unreadable, excerpt
from partynight.scores.files.bgstats_rest import left_out_notes
from partynight.scores.files.dates import certain_date
from partynight.scores.files.gathering import NO_PLAYERS, NOT_A_DATE, check_player_count, gather
from partynight.scores.files.json_files import decode_json, each_play
from partynight.scores.files.limits import DIFFERENT_NAMES, TOO_MANY_NAMES
from partynight.scores.files.names import ANONYMOUS, Namesakes, folded, namesakes_note
from partynight.scores.files.readings import RawPlay, ReadOptions, ScoreReading, UnusablePlay
from partynight.scores.files.records import (
    ImportedGame,
    ImportedGroup,
    ImportedPlay,
    ImportedPlayer,
    Scoring,
)
from partynight.scores.files.values import is_open_sum, plausible, sum_of

_IGNORED = N_("This play is marked as ignored in BG Stats.")
_UNKNOWN_GAME = N_("This play's game is missing from the file's list of games.")
_UNKNOWN_PLAYER = N_("One of this play's players is missing from the file's list of players.")
_IGNORED_NOTE = N_("Plays skipped because BG Stats ignores them: %(count)s.")
_UNPLAYED = N_("Games and expansions with no plays, which go on the shelf too: %(count)s.")

# A play's `scoringSetting`, as real exports use it. With any other, the play goes by its game.
_HIGHEST_WINS, _LOWEST_WINS = 1, 2
_COOPERATIVE = (4, 6)  # with points, and without


class _Person(Struct, rename="camel", gc=False):
    id: int
    name: str | None = None
    is_anonymous: bool | None = None


class _Game(Struct, rename="camel", gc=False):
    id: int
    name: str | None = None
    highest_wins: bool | None = None
    cooperative: bool | None = None
    no_points: bool | None = None
    is_expansion: bool | None = None
    is_base_game: bool | None = None

    @property
    def scoring(self) -> Scoring:
        if self.cooperative:
            return "cooperative"
        if self.highest_wins is False:
            return "lowest"
        return "winner" if self.no_points else "highest"


class _Score(Struct, rename="camel", gc=False):
    player_ref_id: int
    winner: bool | None = None
    score: str | float | None = None
    rank: int | None = None
    team: str | int | None = None
    role: str | None = None
    start_player: bool | None = None


class _Location(Struct, gc=False):
    id: int | None = None
    name: str | None = None


class _Expansion(Struct, rename="camel", gc=False):
    game_ref_id: int | None = None


class _Play(Struct, rename="camel"):
    game_ref_id: int
    play_date: str
    uuid: str | None = None
    ignored: bool | None = None
    comments: str | None = None
    uses_teams: bool | None = None
    scoring_setting: int | None = None
    player_scores: list[_Score] | None = None
    location_ref_id: int | None = None
    duration_min: float | None = None
    expansion_plays: list[_Expansion] | None = None


class _Export(Struct):
    players: list[_Person] = []
    games: list[_Game] = []
    locations: list[_Location] | None = None
    plays: list[Raw] = []


_READ_FIELDS = {
    field.encode_name for shape in (_Export, _Game, _Play, _Score) for field in fields(shape)
}


def read_bgstats(text: bytes, options: ReadOptions) -> ScoreReading:
    export = decode_json(text, _Export)
    if max(len(export.players), len(export.games)) > DIFFERENT_NAMES:
        raise Unreadable(TOO_MANY_NAMES)
    people = _people(export.players)
    games: dict[int | None, _Game] = {game.id: game for game in export.games}
    locations: dict[int | None, str] = {
        each.id: each.name or "" for each in export.locations or () if each.id is not None
    }
    convert = partial(_raw_play, games=games, people=people, locations=locations)
    reading = gather("bgstats", each_play(export.plays, _Play, convert), options)
    usable = [each for each in export.games if 0 < len(tidy(each.name or "")) <= GAME_NAME_LENGTH]
    reading = replace(reading, group=ImportedGroup(games=_unplayed(usable, reading.plays)))
    playing = set(map(folded, {each.name for play in reading.plays for each in play.players}))
    idle = sum(not each.anonymous and folded(each.name) not in playing for each in people.values())
    unusable = len(export.games) - len(usable)
    left_out = left_out_notes(text, _READ_FIELDS, idle_players=idle, unusable_games=unusable)
    return reading.with_notes([*_notes(reading, export, people), *left_out])


def _unplayed(games: list[_Game], plays: Iterable[ImportedPlay]) -> tuple[ImportedGame, ...]:
    played = set(map(folded, {play.game for play in plays}))
    by_name = {folded(game.name or ""): game for game in games}
    return tuple(
        ImportedGame(
            tidy(game.name or ""),
            game.scoring,
            # A game that can be played alone or added to another is marked as both.
            is_expansion=bool(game.is_expansion and not game.is_base_game),
        )
        for key, game in by_name.items()
        if key not in played
    )


def _people(people: list[_Person]) -> dict[int, ImportedPlayer]:
    namesakes = Namesakes()
    # By id, so that the same person is the later namesake in every export.
    return {
        person.id: ImportedPlayer(person.name or ANONYMOUS, anonymous=True)
        if person.is_anonymous
        else ImportedPlayer(namesakes.add(person.name or ""))
        for person in sorted(people, key=lambda person: person.id)
    }


def _raw_play(
    position: int,
    entry: _Play,
    games: Mapping[int | None, _Game],
    people: dict[int, ImportedPlayer],
    locations: Mapping[int | None, str],
) -> RawPlay:
    if entry.ignored:
        raise UnusablePlay(_IGNORED)
    if not (game := games.get(entry.game_ref_id)):
        raise UnusablePlay(_UNKNOWN_GAME)
    if not (date := certain_date(entry.play_date)):
        raise UnusablePlay(NOT_A_DATE, text=excerpt(entry.play_date))
    if not entry.player_scores:
        raise UnusablePlay(NO_PLAYERS)
    check_player_count(len(entry.player_scores))
    players = tuple(_player(score, entry, people) for score in entry.player_scores)
    setting = entry.scoring_setting
    has_own_rule = setting in (_HIGHEST_WINS, _LOWEST_WINS)
    # The setting alone can be left over from before the game was marked as co-operative.
    competed = has_own_rule and len({each.score for each in players} - {None}) > 1
    expansions = (games.get(each.game_ref_id) for each in entry.expansion_plays or ())
    play = ImportedPlay(
        key=f"bgstats:{entry.uuid.lower()}" if entry.uuid else "",
        date=date,
        game=game.name or "",
        players=players,
        note=entry.comments or "",
        location=locations.get(entry.location_ref_id, ""),
        minutes=round(plausible(entry.duration_min) or 0),
        expansions=tuple(each.name for each in expansions if each and each.name),
        lowest_wins=setting == _LOWEST_WINS if has_own_rule else game.highest_wins is False,
        cooperative=setting in _COOPERATIVE or (bool(game.cooperative) and not competed),
    )
    as_its_game = not game.cooperative and play.lowest_wins == (game.highest_wins is False)
    typed = enumerate(each.score for each in entry.player_scores)
    return RawPlay(
        position,
        play,
        says_which_wins=has_own_rule,
        game_scoring=None if as_its_game and not play.cooperative else game.scoring,
        open_sums=tuple(at for at, text in typed if isinstance(text, str) and is_open_sum(text)),
    )


def _player(entry: _Score, play: _Play, people: dict[int, ImportedPlayer]) -> ImportedPlayer:
    if entry.player_ref_id not in people:
        raise UnusablePlay(_UNKNOWN_PLAYER)
    return replace(
        people[entry.player_ref_id],
        score=sum_of(entry.score, ".,") if isinstance(entry.score, str) else entry.score,
        place=entry.rank,
        won=bool(entry.winner),
        # The app fills in a team even for plays that have none.
        side=str(entry.team) if play.uses_teams and entry.team is not None else None,
        role=entry.role,
        started=bool(entry.start_player),
    )


def _notes(
    reading: ScoreReading, export: _Export, people: dict[int, ImportedPlayer]
) -> Iterator[Message]:
    if ignored := sum(skipped.reason.template == _IGNORED for skipped in reading.skipped):
        yield Message(_IGNORED_NOTE, {"count": ignored})
    if reading.group and reading.group.games:
        yield Message(_UNPLAYED, {"count": len(reading.group.games)})
    renamed = [
        excerpt(people[person.id].name)
        for person in export.players
        if person.name and person.name != people[person.id].name
    ]
    if renamed:
        yield namesakes_note(renamed)
