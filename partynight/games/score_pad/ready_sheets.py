"""The categories of some well-known games, until a group has given the game its own."""

import re

from flask_babel import gettext as _

from partynight.common.text import fold, tidy


def ready_categories(game_name: str) -> tuple[str, ...]:
    match fold(game_name):
        case "wingspan" | "flügelschlag":
            names = _("Birds, Bonus cards, Round goals, Eggs, Food on cards, Tucked cards")
        case "7 wonders" | "seven wonders":
            names = _("Military, Coins, Wonder, Civic buildings, Trade, Guilds, Science")
        case "ticket to ride" | "zug um zug":
            names = _("Routes, Completed tickets, Failed tickets, Bonus")
        case "cascadia":
            names = _("Bears, Elk, Salmon, Hawks, Foxes, Habitats, Habitat bonus, Nature tokens")
        case "yahtzee" | "kniffel":
            names = _(
                "Ones, Twos, Threes, Fours, Fives, Sixes, Bonus, Three of a kind, Four of a kind, "
                "Full house, Small straight, Large straight, Five of a kind, Chance"
            )
        case _:
            names = ""
    return split_categories(names)


def split_categories(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy, re.split(r"[,，、،\n]", text))))
