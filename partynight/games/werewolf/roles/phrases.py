"""The words for each part of an ability, so that any role made of them can be played and told.

They are marked for translation here, and translated where they are shown.
"""

from typing import NamedTuple

from partynight.common.marking import N_
from partynight.games.werewolf.rules.abilities import What, When, Whom


class Phrases(NamedTuple):
    picture: str  # in the story
    does: str = ""  # on an invented role's card, after its `when`
    call: str = ""  # what the Moderator says, once its holder is awake
    task: str = ""  # under the Narrator's cover
    told: str = ""  # in the story, with `who`, `whom` and `role`
    # What its holder learns, with `whom` and `role`.
    yes: str = ""
    no: str = ""
    unspent: str = ""  # on the card, while it has a use left


WHEN: dict[When, str] = {
    "first_night": N_("On the first night"),
    "each_night": N_("Each night"),
    "even_nights": N_("Every second night"),
    "pack_is_whole": N_("Each night until one of the pack dies"),
    "dawn": N_("At dawn"),
    "day": N_("By day, after revealing the card"),
    "day_ends": N_("When the day ends"),
    "attacked": N_("If the pack attacks"),
    "killed_by_pack": N_("If killed by the pack"),
    "dying": N_("On dying"),
    "voted_out": N_("If voted out"),
    "voted_out_first": N_("If voted out on the first day"),
    "tie": N_("If the day's vote is a tie"),
    "chosen_dies": N_("When the chosen player dies"),
    "mystic_dies": N_("When the Mystic dies"),
    "pack_dies": N_("When the last Werewolf dies"),
    "last_standing": N_("As one of the last two alive"),
    "all_charmed": N_("When all the others alive are charmed"),
    "alive_at_end": N_("If alive at the end"),
}

WHOM: dict[Whom, str] = {
    "other": N_("Anyone else"),
    "anyone": N_("Anyone, even themselves"),
    "packmate": N_("Only another of the pack"),
}

# What an invented role can be given, in the order of its form.
ABILITY_NAMES: dict[What, str] = {
    "prompt": N_("Hear words that the Moderator reads"),
    "look": N_("Learn if a player is a Werewolf"),
    "sniff": N_("Learn if a Werewolf is among three"),
    "compare": N_("Learn if two are on the same side"),
    "seek": N_("Learn if a player is the Mystic"),
    "unmask": N_("See a player's card"),
    "know_pack": N_("Know the Werewolves"),
    "know_kin": N_("Know who else has this power"),
    "growl": N_("Warn everyone if a neighbour is a Werewolf"),
    "protect": N_("Protect a player from the pack"),
    "heal": N_("Heal the pack's victim"),
    "guard": N_("Die in a player's place"),
    "visit": N_("Sleep at another player's house"),
    "survive": N_("Live through an attack or a vote"),
    "block": N_("Stop a player's card from working"),
    "swap": N_("Make two players trade places"),
    "kill": N_("Attack a player"),
    "execute": N_("Attack a Werewolf, or die trying"),
    "poison": N_("Poison a player"),
    "shoot": N_("Shoot a player"),
    "double_vote": N_("Vote twice"),
    "accuse": N_("Put two votes against a player"),
    "silence": N_("Take away a player's vote"),
    "lose_vote": N_("Lose the right to vote"),
    "take_blame": N_("Die when the vote is a tie"),
    "maul": N_("Take a second victim"),
    "convert": N_("Make the victim a Werewolf"),
    "enrage": N_("Give the pack two victims"),
    "starve": N_("Leave the pack with no victim"),
    "infect": N_("Wound the nearest Werewolf"),
    "link": N_("Make two Lovers"),
    "charm": N_("Charm two players"),
    "recruit": N_("Recruit for the Cult"),
    "choose": N_("Choose a player to follow"),
    "inherit": N_("Take over a dead player's card"),
    "turn": N_("Join the pack"),
    "take": N_("Take a spare card"),
    "retire": N_("Become a Villager"),
}

PHRASES: dict[What, Phrases] = {
    "take": Phrases(
        "game-icons:swap-bag",
        does=N_("may swap this card for one of two spare cards."),
        call=N_("I will show you two cards. Point at one to take it, or shake your head."),
        task=N_("Pick a spare card to take it. If both are Werewolves, you must take one."),
        told=N_("%(who)s took a spare card: %(role)s."),
        yes=N_("You took a new card: %(role)s."),
    ),
    "link": Phrases(
        "revolving-hearts",
        does=N_("makes two Lovers, who die together."),
        call=N_("Point at two who will fall in love."),
        task=N_("Pick two players to fall in love."),
        told=N_("%(who)s made %(whom)s fall in love."),
    ),
    "choose": Phrases(
        "game-icons:scroll-quill",
        does=N_("chooses a player."),
        call=N_("Point at the player whose death will change your role."),
        task=N_(
            "Pick the player whose death will change your role. If you don't pick, one is picked "
            "at random."
        ),
        told=N_("%(who)s chose %(whom)s."),
        yes=N_("Your chosen player is %(whom)s."),
    ),
    "swap": Phrases(
        "game-icons:magic-hat",
        does=N_("picks two players, and anything done to one that night happens to the other."),
        call=N_("Point at two who will trade places tonight, or shake your head."),
        task=N_("Pick two players. Tonight, anything done to one happens to the other instead."),
        told=N_("%(who)s swapped %(whom)s."),
    ),
    "block": Phrases(
        "game-icons:keyring",
        does=N_("stops a player's card from working that night."),
        call=N_("Whose card will do nothing tonight? Point at them."),
        task=N_("Pick someone whose card will do nothing tonight."),
        told=N_("%(who)s blocked %(whom)s."),
    ),
    "protect": Phrases(
        "shield",
        does=N_("protects a player from the pack."),
        call=N_("Whose door will you guard tonight? Point at them."),
        task=N_("Pick someone to protect from the pack."),
        told=N_("%(who)s protected %(whom)s."),
    ),
    "guard": Phrases(
        "game-icons:shield-bash",
        does=N_("guards a player, and dies in their place if the pack attacks them."),
        call=N_("For whom would you give your life tonight? Point at them."),
        task=N_("Pick someone to guard. If the pack attacks them, you die instead."),
        told=N_("%(who)s stood guard over %(whom)s."),
    ),
    "visit": Phrases(
        "game-icons:bindle",
        does=N_("may sleep at another's house, and dies if they are a Werewolf or its victim."),
        call=N_("At whose house will you sleep? Point, or shake your head to stay home."),
        task=N_("Pick whose house to sleep at, or Nobody to stay home."),
        told=N_("%(who)s went to stay with %(whom)s."),
    ),
    "attack": Phrases(
        "wolf",
        call=N_("Werewolves, open your eyes. Point together at your victim, then sleep."),
        task=N_("Pick the pack's victim. All of you who pick must choose the same name."),
    ),
    "attack_again": Phrases(
        "wolf",
        call=N_("Werewolves, wake once more. If I nod, point at a second victim. Then sleep."),
        task=N_("The pack takes a second victim tonight. All of you must choose the same name."),
    ),
    "maul": Phrases(
        "game-icons:direwolf",
        does=N_("takes a second victim for the pack."),
        call=N_("If you are still hungry, point at a second victim."),
        task=N_("Pick a second victim, all by yourself."),
        told=N_("%(who)s also went after %(whom)s."),
    ),
    "convert": Phrases(
        "game-icons:wolf-head",
        does=N_("may make the pack's victim a Werewolf instead."),
        call=N_("I will show you whom the pack chose. Will you make them a Werewolf?"),
        task=N_("You may make the victim a Werewolf, instead of killing them."),
        told=N_("%(who)s tried to make %(whom)s a Werewolf."),
        unspent=N_("You can still make a victim a Werewolf."),
    ),
    "know_pack": Phrases("wolf", does=N_("learns who the Werewolves are.")),
    "know_kin": Phrases("handshake", does=N_("learns who else has this power.")),
    "kill": Phrases(
        "game-icons:cloak-dagger",
        does=N_("may attack a player, who dies."),
        call=N_("Whom will you attack? Point, or shake your head."),
        task=N_("Pick someone to attack, or Nobody."),
        told=N_("%(who)s attacked %(whom)s."),
    ),
    "execute": Phrases(
        "game-icons:domino-mask",
        does=N_("may attack a player, and dies instead unless they are a Werewolf."),
        call=N_("Will you strike at a Werewolf tonight? Point, or shake your head."),
        task=N_("Pick someone to attack, or Nobody. If they are not a Werewolf, you die instead."),
        told=N_("%(who)s thought that %(whom)s was a Werewolf, and attacked."),
        unspent=N_("You can still attack."),
    ),
    "look": Phrases(
        "crystal-ball",
        does=N_("learns whether a player is a Werewolf."),
        call=N_("Who do you want to ask about? Point at them."),
        task=N_("Pick someone to look at. Your note at dawn will say whether they are a Werewolf."),
        told=N_("%(who)s asked whether %(whom)s is a Werewolf."),
        yes=N_("%(whom)s is a Werewolf."),
        no=N_("%(whom)s is not a Werewolf."),
    ),
    "compare": Phrases(
        "game-icons:sherlock-holmes",
        does=N_("learns whether two players are on the same side."),
        call=N_("Point at two, and I will nod if they are on the same side."),
        task=N_("Pick two players. Your note at dawn will say whether they are on the same side."),
        told=N_("%(who)s asked whether %(whom)s are on the same side."),
        yes=N_("%(whom)s are on the same side."),
        no=N_("%(whom)s are on different sides."),
    ),
    "sniff": Phrases(
        "game-icons:fox",
        does=N_(
            "learns whether a player or one of their neighbours is a Werewolf. After one no, this"
            " stops working."
        ),
        call=N_("Point at someone, and I will nod if they or a neighbour is a Werewolf."),
        task=N_("Pick someone. Your note at dawn will say if they or a neighbour is a Werewolf."),
        told=N_("%(who)s asked whether %(whom)s or a neighbour is a Werewolf."),
        yes=N_("%(whom)s or a neighbour is a Werewolf."),
        no=N_("%(whom)s and both neighbours are not Werewolves. You can't ask again."),
    ),
    "unmask": Phrases(
        "game-icons:beast-eye",
        does=N_("sees a player's card."),
        call=N_("Whose card will you see? Point at them."),
        task=N_("Pick someone. Your note at dawn will name their card."),
        told=N_("%(who)s asked to see the card of %(whom)s."),
        yes=N_("%(whom)s's card: %(role)s."),
    ),
    "seek": Phrases(
        "game-icons:wizard-face",
        does=N_("learns whether a player is the Mystic."),
        call=N_("Point at someone, and I will nod if they are the Mystic."),
        task=N_("Pick someone. Your note at dawn will say whether they are the Mystic."),
        told=N_("%(who)s asked whether %(whom)s is the Mystic."),
        yes=N_("%(whom)s is the Mystic."),
        no=N_("%(whom)s is not the Mystic."),
    ),
    "suspect": Phrases(
        "thinking-face", task=N_("Who do you think is a Werewolf? Your guess is shown at the end.")
    ),
    "heal": Phrases(
        "herb",
        does=N_("sees the pack's victim, and may heal them."),
        call=N_("I will show you whom the pack chose. Will you heal them?"),
        task=N_("You may heal the victim."),
        told=N_("%(who)s healed %(whom)s."),
        unspent=N_("You still have the healing potion."),
    ),
    "poison": Phrases(
        "test-tube",
        does=N_("may poison a player."),
        call=N_("Will you use your poison? Point, or shake your head."),
        task=N_("Tap a player to use your poison on them, or Nobody to keep it."),
        told=N_("%(who)s poisoned %(whom)s."),
        unspent=N_("You still have the poison."),
    ),
    "charm": Phrases(
        "game-icons:pan-flute",
        does=N_("charms two players, who learn of each other."),
        call=N_("Point at two who will fall under your spell."),
        task=N_("Pick two players to charm."),
        told=N_("%(who)s charmed %(whom)s."),
        yes=N_("Charmed: %(whom)s."),
    ),
    "recruit": Phrases(
        "game-icons:hood",
        does=N_("brings a player into the Cult, unless they are in the pack."),
        call=N_("Who will join your Cult? Point at them."),
        task=N_("Pick someone to join the Cult. Werewolves can't join it."),
        told=N_("%(who)s called %(whom)s to the Cult."),
        yes=N_("You win only with the Cult: %(whom)s."),
    ),
    "accuse": Phrases(
        "game-icons:raven",
        does=N_("may put two votes against a player for the next day."),
        call=N_("Who will wake to two votes against them? Point, or shake your head."),
        task=N_("Pick someone to start the day with two votes against them, or Nobody."),
        told=N_("%(who)s marked %(whom)s."),
    ),
    "silence": Phrases(
        "game-icons:mute",
        does=N_("takes away a player's vote for the next day."),
        call=N_("Who will have no vote tomorrow? Point at them."),
        task=N_("Pick someone who will have no vote tomorrow."),
        told=N_("%(who)s silenced %(whom)s."),
    ),
    "prompt": Phrases("scroll", does=N_("is woken, and told: “%(text)s”")),
    "growl": Phrases(
        "game-icons:bear-face", does=N_("tells everyone whether a neighbour is a Werewolf.")
    ),
    "shoot": Phrases(
        "bow-and-arrow", does=N_("may shoot a player."), unspent=N_("You still have your shot.")
    ),
    "double_vote": Phrases("game-icons:top-hat", does=N_("has two votes from then on.")),
    "survive": Phrases(
        "shield",
        does=N_("lives."),
        told=N_("%(who)s lived through the pack's attack."),
        unspent=N_("You still have your second life."),
    ),
    "lose_vote": Phrases("game-icons:mute", does=N_("can never vote again.")),
    "take_blame": Phrases("game-icons:goat", does=N_("takes the blame, and dies.")),
    "starve": Phrases(
        "game-icons:thermometer-hot",
        does=N_("leaves the pack with no victim the next night."),
        told=N_("The death of %(who)s left the pack too ill to hunt the next night."),
    ),
    "enrage": Phrases(
        "game-icons:paw-print",
        does=N_("gives the pack two victims the next night."),
        told=N_("The death of %(who)s gave the pack two victims the next night."),
    ),
    "infect": Phrases(
        "game-icons:mounted-knight",
        does=N_("wounds the nearest Werewolf clockwise, who dies the next night."),
        told=N_("%(who)s gave %(whom)s a deadly wound."),
    ),
    "turn": Phrases(
        "wolf",
        does=N_("joins the pack."),
        told=N_("%(who)s joined the pack."),
        yes=N_("You have joined the pack. You now hunt and win with the Werewolves."),
    ),
    "inherit": Phrases(
        "game-icons:spell-book",
        does=N_("takes over their card."),
        told=N_("%(who)s got a new card: %(role)s."),
        yes=N_("You have a new card: %(role)s."),
    ),
    "retire": Phrases(
        "houses",
        does=N_("becomes a Villager."),
        told=N_("%(who)s got a new card: %(role)s."),
        yes=N_("You have a new card: %(role)s."),
    ),
    "win": Phrases("party-popper", does=N_("wins.")),
}
