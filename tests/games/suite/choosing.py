"""Choosing options and moves for any game, from what its pages and its views offer."""

import re
from collections import Counter, defaultdict

from bs4 import BeautifulSoup, SoupStrainer

from partynight.engine.protocol import Move
from tests.phones import FORM, fields_of

WAIT = "wait"
TYPED = "typed-"
TYPED_FIELDS = SoupStrainer(attrs={"name": re.compile(f"^{TYPED}")})
PICTURES = ("bundled:wolf", "bundled:owl", "bundled:memo")


def options_form(party, game):
    return party.host.get(f"{party.url}/games/{game.key}").select_one("form[action$='/games']")


def usual_options(form):
    """What the options page sends untouched, with a word in each empty text field."""
    options = fields_of(form).to_dict(flat=False)
    options |= {each["name"]: ["Rummy"] for each in form.select("[type=text][value='']")}
    return {name: options[name] for name in options.keys() - {"csrf_token", "shown", "after"}}


def random_options(form, rng):
    options, choices = usual_options(form), defaultdict(list)
    for field in form.select("select option, [type=radio]"):
        choices[field.get("name") or field.find_parent("select")["name"]].append(field["value"])
    options |= {name: [rng.choice(values)] for name, values in choices.items()}
    for field in form.select("[type=checkbox]"):
        if rng.random() < 0.3:
            options.setdefault(field["name"], []).append(field["value"])
    for field in form.select("[type=number][min]"):
        # Small numbers make short games.
        if rng.random() < 0.4:
            options[field["name"]] = [str(int(field["min"]) + rng.randint(0, 1))]
    return options


class Chooser:
    """Picks what happens next. Each match likes some moves better, so that matches differ."""

    def __init__(self, rng, tried, *, uses_controls=True):
        """`tried` is a set of the moves that any match has made. The others come first."""
        self.tried = tried
        self.rng, self.uses_controls = rng, uses_controls
        self._liking = defaultdict(lambda: rng.choice((0.3, 1, 2)))
        # How often each move has been made since anyone's step changed.
        self._steps, self._made = set(), Counter()
        # By move, the forms that are the same on every page, which is slow to draw.
        self._plain_forms = {}

    def choose(self, views, *, may_wait):
        """A seat and one of its open moves, or WAIT, or None if nothing can happen."""
        # A liking for taking things back must not last for ever.
        if self.rng.random() < 0.02:
            self._liking.clear()
        offers, weights = defaultdict(list), {WAIT: 1} if may_wait else {}
        for seat, view in views.items():
            for offer in view.moves + view.controls:
                offers[offer.name].append((seat, offer))
                weights[offer.name] = 1 if offer in view.moves else 0.05 * self.uses_controls
        if (steps := {view.step for view in views.values()}) != self._steps:
            self._steps, self._made = steps, Counter()
        for name, found in offers.items():
            # Everyone gets about a go at a move, and then the table tires of it.
            seats = len({seat for seat, _ in found})
            weights[name] *= seats / (1 + (self._made[name] / seats) ** 4)
            weights[name] *= 1 if name in self.tried else 100
        names = [name for name, weight in weights.items() if weight]
        if not names:
            return None
        [name] = self.rng.choices(names, [weights[each] * self._liking[each] for each in names])
        self._made[name] += 1
        self.tried.add(name)
        return WAIT if name == WAIT else self.rng.choice(offers[name])

    def move(self, view, offer, draw_page):
        """`draw_page` gives the viewer's HTML. It is only called for a move that takes text."""
        # Leaning to the first choice lets players agree, and ballots find a majority.
        targets = (self.rng.choice((each[0], self.rng.choice(each))) for each in offer.choices)
        typed = self._text(offer, draw_page) if offer.takes_text else {}
        picture = self.rng.choice((*PICTURES, None)) if offer.takes_picture else None
        return Move(offer.name, view.step, tuple(targets), typed, picture)

    def _text(self, offer, draw_page):
        """Fill in most of the move's form with numbers, which pass for words too."""
        rng = self.rng
        forms = self._plain_forms.get(offer.name)
        if forms is None:
            forms = [each for each in FORM.findall(draw_page()) if f'value="{offer.name}"' in each]
        if not forms:
            self._plain_forms[offer.name] = forms
            return {"text": str(rng.randrange(100))}
        form = BeautifulSoup(rng.choice(forms), "html.parser", parse_only=TYPED_FIELDS)
        fields = form.find_all(TYPED_FIELDS)
        if [(each["name"], each.get("value", "")) for each in fields] == [(f"{TYPED}text", "")]:
            self._plain_forms[offer.name] = forms
        return {
            field["name"].removeprefix(TYPED): field.get("value") or str(rng.randrange(100))
            for field in fields
            if field.get("type") == "hidden" or rng.random() < 0.6
        }
