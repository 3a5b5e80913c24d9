"""What the host is told before a deal: what would be dealt, or why it can't be.

A summary and advice are data, because each phone words them in its own language.
"""

from collections.abc import Iterator

from flask_babel import gettext as _
from flask_babel import ngettext
from msgspec import Struct
from msgspec.structs import replace

from partynight.engine.game import CannotDeal
from partynight.engine.protocol import DealImpossible, Table, TooFewPlayers
from partynight.games.werewolf.forms import OptionsForm
from partynight.games.werewolf.roles.named_sets import SetName
from partynight.games.werewolf.roles.wording import flaw_sentence
from partynight.games.werewolf.rules import deal
from partynight.games.werewolf.rules.deal import NARRATOR, PEOPLE_FOR_NARRATOR, Lineup, Options


class Summary(Struct, frozen=True):
    """What would be dealt, and who would moderate."""

    lineup: Lineup
    set_name: SetName | None
    narrated: bool
    moderator_name: str | None


class Advice(Struct, frozen=True):
    """One wrong vote would lose, and these say what could be done about it."""

    can_spare_werewolf: bool
    first_night_victim: bool


def summary_of(table: Table, form: OptionsForm, options: Options) -> Summary | None:
    try:
        lineup = deal.lineup(table, options)
    except DealImpossible:
        return None
    names = {seat.id: seat.player.name for seat in form.evening.seats}
    return Summary(
        lineup,
        set_name=form.chosen_set.untranslated_name if form.chosen_set else None,
        narrated=options.moderator == NARRATOR,
        moderator_name=names.get(options.moderator),
    )


def advice_for(table: Table, form: OptionsForm) -> Advice | None:
    try:
        lineup = deal.lineup(table, form.options(table))
    except DealImpossible:
        return None
    if not lineup.one_wrong_vote_loses:
        return None
    return Advice(deal.can_spare_werewolf(lineup), lineup.role_set.first_night_victim)


class DealRefused(CannotDeal):
    """Why a deal was refused, in words, and whether the Narrator is a way out."""

    def __init__(self, why: DealImpossible, table: Table, form: OptionsForm) -> None:
        super().__init__(" ".join(_sentences(why, table, form)))
        narrated = replace(form.options(table), moderator=NARRATOR)
        self.narrator_would_do = summary_of(table, form, narrated) is not None


def _sentences(why: DealImpossible, table: Table, form: OptionsForm) -> Iterator[str]:
    options = form.options(table)
    if isinstance(why, TooFewPlayers) and options.moderator == NARRATOR:
        yield ngettext(
            "With the Narrator you need %(needed)d players, and you have %(num)d.",
            "With the Narrator you need %(needed)d players, and you have %(num)d.",
            why.present,
            needed=why.needed,
        )
        yield _("Let more people scan the code.")
    elif isinstance(why, TooFewPlayers):
        yield ngettext(
            "The Classic game needs %(needed)d people, counting the Moderator, and you have "
            "%(num)d.",
            "The Classic game needs %(needed)d people, counting the Moderator, and you have "
            "%(num)d.",
            why.present,
            needed=why.needed,
        )
        needed = PEOPLE_FOR_NARRATOR
        yield _("With the Narrator, %(needed)d are enough.", needed=needed)
    elif isinstance(why, deal.UnplayableSet):
        yield from map(flaw_sentence, why.flaws)
        in_play = deal.head_count(table, options)
        yield ngettext(
            "You have %(num)d player, not counting a Moderator.",
            "You have %(num)d players, not counting a Moderator.",
            in_play,
        )
    else:
        yield _("The Moderator has to be here, with a phone. Choose someone else.")
