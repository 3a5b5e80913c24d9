"""Roles, sides, flaws and balance, in the words and pictures that every screen uses."""

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import ngettext

from partynight.common.marking import N_
from partynight.games.werewolf.roles.phrases import PHRASES, WHEN, Phrases
from partynight.games.werewolf.rules.abilities import Ability, Role, RoleFlaw, Side, What
from partynight.games.werewolf.rules.balance import Balance
from partynight.games.werewolf.rules.own_secrets import MODERATOR
from partynight.games.werewolf.rules.role_sets import Flaw
from partynight.games.werewolf.rules.roles import (
    MYSTIC,
    PRINTED,
    VILLAGER,
    WEREWOLF,
    Level,
    Printed,
)
from partynight.pictures.references import bundled_reference

NO_PICTURE = "performing-arts"


MODERATOR_CARD = Printed(
    MODERATOR,
    N_("Moderator"),
    N_("You run the game and take no side. Read out the script, and keep every secret."),
    picture="game-icons:scroll-unfurled",
    level="easy",
)
_PRINTED = {MODERATOR.key: MODERATOR_CARD} | PRINTED
# A group may have its own Mayor, perhaps from before the app had one, but not its own Mystic.
RESERVED_NAMES = [_l(_PRINTED[role.key].name) for role in (MODERATOR, WEREWOLF, MYSTIC, VILLAGER)]
BUILT_IN_NAMES = {key: _l(printed.name) for key, printed in PRINTED.items()}
SIDE_NAMES = {
    "town": _l("The town"),
    "werewolves": _l("The Werewolves"),
    "lovers": _l("The Lovers"),
    "alone": _l("Alone"),
    "cult": _l("The Cult"),
}
LEVEL_NAMES = {"easy": _l("Easy"), "medium": _l("Medium"), "hard": _l("Hard")}
_GOALS = {
    "town": _l("Wins with the town."),
    "werewolves": _l("Wins with the Werewolves."),
    "alone": _l("Wins alone."),
    "cult": _l("Wins with the Cult."),
}


def role_name(role: Role) -> str:
    return role.name or _(_PRINTED[role.key].name)


def role_rule(role: Role) -> str:
    """The text on a role's card. A custom role with none is described by what it does."""
    if role.name is None:
        return _(_PRINTED[role.key].rule)
    return role.text or " ".join(role_traits(role))


def role_picture(role: Role) -> str:
    """The role's picture, as a reference for `picture_url`."""
    if role.name is None:
        return bundled_reference(_PRINTED[role.key].picture)
    return role.picture or bundled_reference(NO_PICTURE)


def role_traits(role: Role) -> list[str]:
    """What the rules make of a role, whatever its text says."""
    traits = [str(_GOALS[role.side])]
    if role.hunts:
        traits.append(_("Hunts with the pack."))
    if role.looks_like_werewolf and not role.hunts:
        traits.append(_("Looks like a Werewolf to the Mystic."))
    if role.hunts and not role.looks_like_werewolf:
        traits.append(_("Looks innocent to the Mystic."))
    return traits + [ability_sentence(ability) for ability in role.abilities]


def side_name(side: Side) -> str:
    return str(SIDE_NAMES[side])


def level_name(level: Level) -> str:
    return str(LEVEL_NAMES[level])


def ability_sentence(ability: Ability) -> str:
    does = _(PHRASES[ability.what].does, text=ability.text)
    sentences = [_("%(when)s: %(does)s", when=_(WHEN[ability.when]), does=does)]
    if ability.whom == "anyone":
        sentences.append(_("May pick themselves."))
    if ability.whom == "packmate":
        sentences.append(_("Picks only among the pack."))
    if ability.not_twice:
        sentences.append(_("Never the same player twice in a row."))
    if ability.by_chance:
        sentences.append(_("The answer is random."))
    if ability.uses:
        sentences.append(
            ngettext("%(num)d use in a game.", "%(num)d uses in a game.", ability.uses)
        )
    return " ".join(sentences)


def phrases(what: What) -> Phrases | None:
    return PHRASES.get(what)


def flaw_sentence(flaw: Flaw) -> str:
    """Why a set can't be played, as plain text, which may hold a custom role's name."""
    match flaw.reason:
        case "no_werewolf":
            return _("There is no Werewolf. Add one, or a role that hunts with the pack.")
        case "no_town":
            return _("Nobody is left to play for the town. Take out a card, or find more players.")
        case "two_cupids":
            return _("Only one card can make Lovers, and this set has more.")
        case "two_thieves":
            return _("Only one card can take a spare card, and this set has more.")
        case "repeated_role":
            return _("One role is listed twice.")
        case "too_few_in_play":
            return ngettext(
                "The Werewolves would win too soon. This set needs at least %(num)d player, not "
                "counting a Moderator.",
                "The Werewolves would win too soon. This set needs at least %(num)d players, not "
                "counting a Moderator.",
                flaw.needed or 0,
            )
        case "too_many_cards":
            return ngettext(
                "There are more cards than players. This set needs at least %(num)d player, not "
                "counting a Moderator.",
                "There are more cards than players. This set needs at least %(num)d players, not "
                "counting a Moderator.",
                flaw.needed or 0,
            )
        case reason:
            name = role_name(flaw.role) if flaw.role else ""
            return _("%(role)s can't be played. %(why)s", role=name, why=role_flaw_sentence(reason))


def role_flaw_sentence(flaw: RoleFlaw) -> str:
    return {
        "pack_wins_together": _("A role that hunts with the pack has to win with the Werewolves."),
        "only_martyr_wins_alone": _(
            "A role that wins alone needs a way to win alone. Choose both, or neither."
        ),
        "repeated_ability": _("A role can have each ability only once."),
        "incomplete_ability": _(
            "One of its abilities can't work with these choices. Change them, or remove that "
            "ability."
        ),
        "needs_choice": _("It waits for a chosen player to die, so it also has to choose one."),
        "idle_choice": _(
            "Choosing a player does nothing by itself. Add an ability that acts when they die."
        ),
        "needs_charm": _("It wins by charming everyone, so it needs the ability to charm."),
        "needs_pardon": _("To lose its vote, it first has to live through being voted out."),
        "needs_words": _("Type the words for the Moderator to read."),
        "needs_limit": _("With no limit, nobody could stop it. Choose a number of uses."),
        "needs_pack": _("Only a role that hunts with the pack can do this."),
        "needs_cult": _("Only a role that wins with the Cult can recruit for it."),
        "already_in_pack": _(
            "This is no use to a role that hunts with the pack, which is never its victim, and "
            "can neither join it nor leave it."
        ),
        "pardon_spoils_win": _("It wins by being voted out, so it can't also live through that."),
        "turns_before_surviving": _(
            "If the pack attacks, it can either live or join the pack. Choose one."
        ),
    }[flaw]


def balance_words(balance: Balance) -> str:
    return {
        "favours_werewolves": _("The odds are against the town."),
        "even": _("It looks like a fair fight."),
        "favours_town": _("The town has the edge."),
    }[balance]


TEMPLATE_GLOBALS = (
    role_name,
    role_rule,
    role_picture,
    role_traits,
    side_name,
    level_name,
    phrases,
    flaw_sentence,
    balance_words,
)
