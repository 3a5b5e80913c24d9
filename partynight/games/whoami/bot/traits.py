"""What the computer players know about the built-in cards, by the names of their pictures."""

from functools import cache

from partynight.common.spelling import guess_key
from partynight.common.text import fold
from partynight.decks.builtin import card_word, ids_by_picture
from partynight.games.whoami.rules.visibility import ShownCard
from partynight.pictures.references import bundled_name
from partynight.web.languages import current_language


def _cards(*decks: str, also: str = "", but: str = "") -> frozenset[str]:
    pictures = {picture for deck_id in decks for picture in ids_by_picture(deck_id)}
    return frozenset(pictures | set(also.split())) - set(but.split())


@cache
def traits() -> dict[str, frozenset[str]]:
    """For each question that they can ask, the pictures of the cards whose answer is yes."""
    animals = _cards(
        "animals",
        "farm",
        "creatures",
        also="dragon unicorn",
        but="nest-with-eggs feather spiral-shell spider-web paw-prints wing",
    )
    people = _cards(
        "jobs",
        also="skier woman-mage supervillain woman-with-veil baby-angel",
        but="dragon unicorn robot ghost alien",
    )
    plants = _cards(
        also="deciduous-tree palm-tree christmas-tree cactus blossom rose tulip sunflower "
        "evergreen-tree four-leaf-clover mushroom seedling lotus cherry-blossom "
        "hibiscus potted-plant bouquet"
    )

    return {
        "alive": animals
        | people
        | plants
        | {"alien", "alien-monster", "hairy-creature", "microbe"},
        "animal": animals,
        "person": people,
        "food": _cards("fruit", "food"),
        "grows": plants | _cards("fruit", also="maple-leaf jack-o-lantern"),
        "farm": _cards(
            "farm",
            also="tractor woman-farmer",
            but="owl eagle parrot flamingo penguin dodo swan hamster poodle guide-dog "
            "black-bird paw-prints wing",
        ),
        "four_legs": _cards(
            "animals",
            also="dog cat rabbit hamster mouse poodle horse donkey cow pig ewe goat llama turtle "
            "dragon unicorn chair bed guide-dog ox ram",
            but="monkey gorilla orangutan kangaroo snake bat t-rex",
        ),
        "flies": _cards(
            also="bat duck goose swan owl eagle parrot flamingo dove bird butterfly honeybee "
            "lady-beetle beetle fly mosquito airplane helicopter rocket flying-saucer "
            "parachute woman-fairy genie superhero ghost dragon balloon kite boomerang "
            "black-bird baby-angel woman-mage flying-disc bubbles satellite comet shooting-star"
        ),
        "water": _cards(
            also="hippopotamus crocodile frog otter beaver polar-bear duck goose swan flamingo "
            "penguin fish shark spouting-whale dolphin orca seal octopus squid jellyfish "
            "crab lobster shrimp turtle blowfish spiral-shell coral sailboat speedboat canoe "
            "passenger-ship mermaid one-piece-swimsuit anchor water-wave sponge soap oyster "
            "tropical-fish lotus ring-buoy droplet"
        ),
        "wheels": _cards(
            "vehicles",
            also="roller-skate roller-coaster",
            but="rocket flying-saucer parachute sailboat speedboat canoe passenger-ship sled "
            "vertical-traffic-light helicopter railway-track motorway wheel "
            "building-construction",
        ),
        "big": _cards(
            "vehicles",
            "outdoors",
            "town",
            "world",
            also="lion tiger elephant giraffe zebra gorilla bear polar-bear deer moose "
            "hippopotamus rhinoceros camel crocodile bison mammoth sauropod t-rex horse "
            "donkey cow llama shark spouting-whale dolphin orca house door bed "
            "couch-and-lamp bathtub shower ladder troll dragon unicorn playground-slide ox "
            "water-buffalo elevator carousel-horse goal-net satellite milky-way comet "
            "derelict-house hairy-creature",
            but="bicycle kick-scooter skateboard manual-wheelchair sled shopping-cart snowflake "
            "snowman-without-snow fire cactus blossom rose tulip sunflower maple-leaf anchor "
            "wheel motor-scooter rock droplet four-leaf-clover mushroom seedling lotus "
            "cherry-blossom hibiscus fallen-leaf",
        ),
        "home": _cards(
            "house",
            "clothes",
            "kitchen",
            "tools",
            "school",
            "gadgets",
            also="cat dog hamster poodle teddy-bear game-die crayon",
            but="house school hole oil-drum pick elevator police-car-light mechanical-arm",
        ),
        "wear": _cards(
            "clothes",
            also="boxing-glove ice-skate roller-skate goggles graduation-cap "
            "face-with-medical-mask ear-with-hearing-aid",
            but="umbrella luggage purse folding-hand-fan",
        ),
        "play": _cards(
            "play",
            also="skateboard kick-scooter sled video-game joystick pinata maracas trombone banjo "
            "postal-horn long-drum",
            but="skier trophy sports-medal",
        ),
    }


def recognise(card: ShownCard) -> str | None:
    """By its picture, or else by its word. Someone's own drawing is beyond them."""
    if card.picture and bundled_name(card.picture) in ids_by_picture():
        return bundled_name(card.picture)
    return picture_for(card.text)


def picture_for(text: str) -> str | None:
    """The exact spelling comes first, since an accent may be all that tells two cards apart."""
    pictures = _pictures_by_word(current_language())
    return pictures.get(fold(text)) or pictures.get(guess_key(text))


@cache
def _pictures_by_word(language: str) -> dict[str, str]:
    """In English, and in the reader's language, which is the cache's key."""
    english = {word: name for name, word in ids_by_picture().items()}
    words = [*english.items(), *((card_word(word), name) for word, name in english.items())]
    return {key(word): name for key in (guess_key, fold) for word, name in words}
