"""Remembering who a file's names were said to be, for the next file."""

from collections.abc import Mapping

from sqlalchemy import select

from partynight.common.text import fold
from partynight.db.base import db
from partynight.groups.models import Player
from partynight.scores.models import PlayerAlias


def remembered(group_id: str, guessed: Mapping[str, str | None]) -> dict[str, str | None]:
    """The guesses with earlier answers in their place, unless another name has that player."""
    query = select(PlayerAlias.name_key, PlayerAlias.player_id).filter_by(group_id=group_id)
    aliases = dict(db.session.execute(query).all())
    answers = {name: aliases[fold(name)] for name in guessed if fold(name) in aliases}
    taken = {player_id for name, player_id in guessed.items() if name not in answers}
    return {
        name: answers[name] if name in answers and not (guess and answers[name] in taken) else guess
        for name, guess in guessed.items()
    }


def remember(group_id: str, player_ids: Mapping[str, str]) -> None:
    """Keep each answer that a name's spelling would not give. Call inside `writing`."""
    names = dict(
        db.session.execute(select(Player.id, Player.name).filter_by(group_id=group_id)).all()
    )
    query = select(PlayerAlias).filter_by(group_id=group_id)
    aliases = {alias.name_key: alias for alias in db.session.scalars(query)}
    answers = {fold(name): player_id for name, player_id in reversed([*player_ids.items()])}
    for key, player_id in answers.items():
        if fold(names[player_id]) != key:
            db.session.merge(PlayerAlias(group_id=group_id, name_key=key, player_id=player_id))
        elif key in aliases:
            db.session.delete(aliases[key])
