"""What the host should know before a deal. It is data, because each phone has its own language."""

from msgspec import Struct
from msgspec.structs import replace

from partynight.games import werewolf
from partynight.games.protocol import Table
from partynight.games.werewolf import NARRATOR, Lineup, Options
from partynight.games.werewolf.deal import PEOPLE_FOR_NARRATOR
from partynight.games.werewolf.roles import WEREWOLF


class Advice(Struct, frozen=True):
    lineup: Lineup | None = None
    # For when one wrong vote loses: how many Werewolf cards would give the town a second chance.
    fewer_werewolves: int | None = None
    too_few: tuple[int, int] | None = None  # how many are needed, and how many are here
    narrator_would_do: bool = False
    enough_for_narrator: int = PEOPLE_FOR_NARRATOR


def advice_for(table: Table, options: Options) -> Advice | None:
    try:
        lineup = werewolf.lineup(table, options)
    except werewolf.TooFewPeople as few:
        return Advice(
            too_few=(few.needed, few.present), narrator_would_do=narrator_would_do(table, options)
        )
    except werewolf.CannotDeal:
        return None
    return Advice(lineup, _one_werewolf_fewer(lineup) if lineup.one_wrong_vote_loses else None)


def narrator_would_do(table: Table, options: Options) -> bool:
    try:
        werewolf.lineup(table, replace(options, moderator=NARRATOR))
    except werewolf.CannotDeal:
        return False
    return True


def _one_werewolf_fewer(lineup: Lineup) -> int | None:
    plain = lineup.role_set.count(lambda role: role == WEREWOLF)
    return plain - 1 if plain and lineup.role_set.werewolves > 1 else None
