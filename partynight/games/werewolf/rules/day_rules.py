"""The options for the day that a role set has, and the parts that they give a day."""

from typing import Literal, get_args

from msgspec import Struct

Verdict = Literal["majority", "most_votes", "trial"]
Tie = Literal["vote_again", "nobody", "sheriff"]

# Everyone votes in a ballot, the table listens to a speech, and the Sheriff alone makes a choice.
BallotPart = Literal["election", "ballot", "nomination", "judgement"]
SpeechPart = Literal["talk", "defence", "last_words"]
SheriffPart = Literal["tie_break", "succession"]
DayPart = BallotPart | SpeechPart | SheriffPart

BALLOTS = get_args(BallotPart)
# These follow from a vote or a death, and nothing may interrupt them.
SETTLING: tuple[DayPart, ...] = ("tie_break", "last_words", "succession")
SPEECHES = get_args(SpeechPart)
ACQUITTALS_IN_A_DAY = 3


class DayRules(Struct, frozen=True, omit_defaults=True):
    """The defaults are Classic's."""

    talk_seconds: int = 0  # with none, the ballot is open from dawn
    verdict: Verdict = "majority"
    defence_seconds: int = 45
    tie: Tie = "vote_again"
    has_sheriff: bool = False
    last_words_seconds: int = 0
    waits_for_shots: bool = False  # before the Werewolves win by numbers
