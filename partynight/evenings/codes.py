"""How a screen finds an evening: its join code, its TV key, and the address in its QR code."""

import secrets
import unicodedata

from sqlalchemy import or_, select

from partynight.common.clock import now
from partynight.db.base import db
from partynight.db.writes import writing
from partynight.evenings.models import FINALE_LASTS, Evening
from partynight.groups.models import Group
from partynight.web.address import choose_address

# Codes are read out. No 0, 1, I, L or O, which look alike, or vowels, which spell words.
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXYZ"
LENGTH = 6


def unused_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        taken = select(Evening.id).where(or_(Evening.code == code, Evening.tv_key == code))
        if db.session.scalar(taken) is None:
            return code


def replace_codes(evening: Evening) -> None:
    """Replace the join code, and the TV's key too, since the TV shows the code."""
    evening.code = unused_code()
    _replace_tv_key(evening)


def pair_tv(evening: Evening) -> None:
    """Put an evening that has just opened on the group's TV, unless that is showing another."""
    key, paired = evening.group.tv_key, _on_paired_tv(evening.group)
    if key is None or paired is None:
        evening.group.tv_key = evening.tv_key
    elif not paired.is_open:
        paired.tv_key = unused_code()
        # Keys are unique, so the old evening has to let go first.
        db.session.flush()
        evening.tv_key = key


def replace_expired_tv_key(evening: Evening) -> None:
    """Call this before reopening it, or an old link would work again for whoever kept it."""
    if evening.tv_key != evening.group.tv_key and evening.closes_at + FINALE_LASTS <= now():
        evening.tv_key = unused_code()


def unpair_tv(group: Group) -> None:
    """End every TV address that the group has given out."""
    shown = or_(Evening.tv_key == group.tv_key, Evening.closes_at > now() - FINALE_LASTS)
    for evening in db.session.scalars(select(Evening).filter_by(group=group).where(shown)).all():
        _replace_tv_key(evening)


def _on_paired_tv(group: Group) -> Evening | None:
    return db.session.scalar(select(Evening).filter_by(group=group, tv_key=group.tv_key))


def _replace_tv_key(evening: Evening) -> None:
    is_paired = evening.tv_key == evening.group.tv_key
    evening.tv_key = unused_code()
    if is_paired:
        evening.group.tv_key = evening.tv_key


def switch_address(ip: str | None) -> None:
    """Change the address in every QR code, and wake the screens of all open evenings."""
    choose_address(ip)
    playing = select(Evening.group_id).where(Evening.closes_at > now())
    for group_id in set(db.session.scalars(playing)):
        with writing(group_id):
            # A write with nothing in it still makes the group's stages be drawn again.
            pass


def evening_with_code(typed: str) -> Evening | None:
    evening = db.session.scalar(select(Evening).filter_by(code=as_code(typed)))
    return evening if evening and evening.is_open else None


def evening_with_tv_key(typed: str) -> Evening | None:
    return db.session.scalar(select(Evening).filter_by(tv_key=as_code(typed)))


def as_code(typed: str) -> str:
    """Arabic keyboards have digits of their own, and Chinese ones have full-width letters."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", typed))
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in letters).upper()
