"""Settling how each play was scored and who won it, and telling what had to be guessed."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from partynight.common.marking import N_
from partynight.files.messages import Message
from partynight.scores.files.names import folded
from partynight.scores.files.readings import RawPlay, ReadOptions, listed
from partynight.scores.files.records import ImportedPlay, Scoring
from partynight.scores.points import leaders_among, teammates_differ, teammates_scored

_NO_WINNER = N_("Plays that have scores but no winner: %(count)s. They give no points.")
_DERIVED = N_("Plays whose winners were derived from their scores: %(count)s.")
_PER_PLAYER = N_("Plays in which teammates' scores are added up: %(count)s.")
_PER_TEAM = N_("Plays in which a player's score is taken as the whole team's: %(count)s.")
_BETRAYED = N_(
    "Plays of co-operative games in which only some players won: %(count)s. "
    "They count as ordinary plays."
)
_LOW_WINNERS = N_(
    "The winners always had the lowest score in %(names)s. If that is the rule, choose that the "
    "lowest score wins, so that the others get the right points."
)


class ScoringRules:
    """Applies the options to one file's plays."""

    def __init__(self, options: ReadOptions) -> None:
        self.derivable = 0
        self.game_scorings: dict[str, Scoring] = {}
        self._options = options
        self._chosen_lowest = set(map(folded, options.lowest_wins_in))
        self._shelved_lowest = set(map(folded, options.lowest_on_shelf))
        # By whether their scores are per player.
        self.team_plays = Counter[bool]()
        self._betrayals = 0
        self._lowest_always_won: dict[str, bool] = {}

    def apply(self, play: ImportedPlay, found: RawPlay) -> ImportedPlay:
        """Settle the scoring and winners of `play`, which is `found.play` tidied."""
        play = replace(
            play,
            lowest_wins=self._lowest_wins(play, found),
            scores_per_player=self._scores_per_player(play, found),
        )
        if found.game_scoring and not self._is_chosen_lowest(play):
            self.game_scorings[play.game] = found.game_scoring
        if not found.names_winners:
            return _with_leaders_as_winners(play)
        flags = {player.won for player in play.players}
        if len(flags) > 1 and not found.is_exact:
            self._betrayals += play.cooperative
            play = replace(play, cooperative=False)
            self._watch_winners(play)
        if play.cooperative or True in flags:
            return play
        derived = _with_leaders_as_winners(play)
        self.derivable += derived != play
        return derived if self._options.derive_winners else play

    def notes(self) -> Iterator[Message]:
        counts = {
            _DERIVED if self._options.derive_winners else _NO_WINNER: self.derivable,
            _PER_PLAYER: self.team_plays[True],
            _PER_TEAM: self.team_plays[False],
            _BETRAYED: self._betrayals,
        }
        yield from (Message(text, {"count": count}) for text, count in counts.items() if count)
        if games := [game for game, always in self._lowest_always_won.items() if always]:
            yield Message(_LOW_WINNERS, {"names": listed(games)})

    def _lowest_wins(self, play: ImportedPlay, found: RawPlay) -> bool:
        is_open = not (found.is_exact or found.says_which_wins)
        shelved = is_open and folded(play.game) in self._shelved_lowest
        return play.lowest_wins or shelved or self._is_chosen_lowest(play)

    def _is_chosen_lowest(self, play: ImportedPlay) -> bool:
        in_its_game = play.scoring is None and folded(play.game) in self._chosen_lowest
        return self._options.lowest_wins or in_its_game

    def _scores_per_player(self, play: ImportedPlay, found: RawPlay) -> bool:
        if not teammates_scored(play.players):
            return play.scores_per_player
        if self._options.team_scores:
            per_player = self._options.team_scores == "per_player"
        else:
            guessed = not found.is_exact and teammates_differ(play.players)
            per_player = play.scores_per_player or guessed
        self.team_plays[per_player] += 1
        return per_player

    def _watch_winners(self, play: ImportedPlay) -> None:
        """Note games whose winners always score lowest. BoardGameGeek doesn't give the rule."""
        winning = [each.score for each in play.players if each.won and each.score is not None]
        losing = {each.score for each in play.players if not each.won and each.score is not None}
        if winning and len(losing) > 1 and not (play.lowest_wins or play.scores_per_player):
            so_far = self._lowest_always_won.get(play.game, True)
            self._lowest_always_won[play.game] = so_far and max(winning) < min(losing)


def _with_leaders_as_winners(play: ImportedPlay) -> ImportedPlay:
    leaders = leaders_among(play.players, play.lowest_wins, play.scores_per_player)
    players = zip(play.players, leaders, strict=True)
    marked = tuple(replace(player, won=True) if leads else player for player, leads in players)
    return replace(play, players=marked)
