"""Impostor's pauses for effect: the accused, the last guess, whoever got away, and the win."""

from collections.abc import Iterator, Sequence

from partynight.engine.moments import Moment, win
from partynight.engine.protocol import SeatId
from partynight.games.impostor.rules import View


def between(before: View, after: View) -> Iterator[Moment]:
    was_voting = before.phase in ("vote", "runoff")
    if was_voting and after.phase == "guess" and after.round:
        accused = after.round.accused
        caught = [each.seat for each in accused if each.is_impostor]
        yield _accused([each.seat for each in accused], caught)
    elif (
        before.round and after.phase == "reveal" and after.played[-1].number == before.round.number
    ):
        played = after.played[-1]
        guessers = [each for each in played.impostors if each.fate != "escaped"]
        if guessers:
            yield Moment("guess", 5, {"card": played.card, "guessers": guessers})
        elif played.wrongly_accused:
            yield _accused(played.wrongly_accused, ())
        if escaped := [each.seat for each in played.impostors if each.fate == "escaped"]:
            yield Moment("escaped", 5, {"seats": escaped})
    elif after.phase == "finished" != before.phase:
        yield win(each.seat for each in after.scores if each.won)


def _accused(accused: Sequence[SeatId], caught: Sequence[SeatId]) -> Moment:
    name = "accused.caught" if caught else "accused.innocent"
    return Moment(name, 5, {"accused": accused, "caught": caught})
