"""A viewer's bytes don't depend on what they may not know.

Only a game can say what may be known, which it does with a `twin` in its additions. Without one,
the suite still holds that nobody is sent anything that their screen doesn't show.
"""

import re
from contextlib import suppress
from html import unescape
from itertools import combinations
from random import Random

import msgspec
import pytest
from msgspec.structs import asdict, replace

from partynight.engine.protocol import IllegalMove
from tests.games.listed import GAMES
from tests.games.suite.additions import additions_of
from tests.games.suite.random_play import one_of_each_kind
from tests.long_runs import repeats
from tests.phones import CSRF, HTMX

WITH_SECRETS = [key for key, game in GAMES.items() if additions_of(game).twin]
SHOWN = re.compile(r'(?<=>)[^<]+|<img [^>]*src="[^"]*"|aria-(?:pressed|current)="true"| checked\b')


def shown_on(html):
    """The words, the pictures and the ticks."""
    return unescape(" ".join(SHOWN.findall(html))).split()


def unlike(one, other, viewer):
    """The fields in which the viewer's two views differ."""
    ones, others = asdict(one.view(viewer)), asdict(other.view(viewer))
    return {name: (ones[name], others[name]) for name in ones if ones[name] != others[name]}


def redeals(evening, first):
    """Pairs of first moments, from the same table and the same options."""
    deals = [evening.deal(first.table, first.options, Random(seed)) for seed in range(4)]
    return list(combinations(deals, 2))


def forks(matches):
    """Pairs of moments that differ by one move's targets, or by what chance made of it."""
    rng = Random(0)
    for match in matches:
        steps = {
            (before.phase, after.move.name): (before, after) for before, after in match.steps()
        }
        for before, after in steps.values():
            offer = before.views[after.actor].offer(after.move.name)
            move = replace(after.move, targets=tuple(map(rng.choice, offer.choices)))
            with suppress(IllegalMove):
                yield after, before.after_move(after.actor, move, rng)


def test_nobody_is_sent_what_neither_their_screen_nor_the_tv_shows(evening, matches):
    redealt = matches[: repeats(2, long=4)]
    pairs = [pair for match in redealt for pair in redeals(evening, match.moments[0])]
    not_secret, twin = evening.additions.not_secret, evening.additions.twin
    for one, other in [*pairs, *forks(matches)]:
        if one.state == other.state or (one.move and one.move.name in not_secret):
            continue
        on_tv = [evening.html(each, None) for each in (one, other)]
        if shown_on(on_tv[0]) != shown_on(on_tv[1]):
            continue
        assert on_tv[0] == on_tv[1], (one, unlike(one, other, None))
        for seat in one.views.keys() - {one.actor}:
            may_know_all = twin and twin(one.state, seat, Random(0)) is one.state
            if one.views[seat] != other.views[seat] and not may_know_all:
                pages = [evening.html(each, seat) for each in (one, other)]
                assert shown_on(pages[0]) != shown_on(pages[1]), (one, unlike(one, other, seat))


@pytest.mark.parametrize("game", WITH_SECRETS, indirect=True)
def test_a_view_never_depends_on_what_the_game_calls_secret(game, evening, moments):
    twin, rng = evening.additions.twin, Random(0)
    for moment in moments:
        for viewer in (None, *rng.sample(list(moment.views), min(len(moment.views), 3))):
            states = moment.state, twin(moment.state, viewer, rng)
            views = {msgspec.json.encode(game.rules.view(each, viewer)) for each in states}
            assert len(views) == 1, moment


def test_no_page_tells_more_than_the_view(game, evening, matches):
    """Over HTTP, with headers: two states that give someone one view give them the same bytes."""
    party, first = evening.party, max((each.moments[0] for each in matches), key=_phones)
    states = [each.state for pair in redeals(evening, first) for each in pair]
    match = next(each for each in matches if each.moments[0] is first)
    states += [each.state for each in one_of_each_kind([match]) if each.table == first.table]
    pages = ["/", party.group, party.url, f"{party.url}/stage", f"{party.url}/table"]
    pages += [f"{party.url}/history", f"{party.group}/scores", f"{party.group}/standings.csv"]
    for viewer in (None, first.table.host, first.table.phones[-1]):
        phone = party[evening.names[viewer]] if viewer else party.new_phone()
        paths = pages if viewer else [evening.tv_url, f"{evening.tv_url}/stage"]
        for pair in _alike(game, evening.additions.twin, states, viewer)[: repeats(1, long=2)]:
            fetched = []
            for state in pair:
                evening.store(state)
                fetched.append({path: _bytes_of(phone, path) for path in paths})
            assert fetched[0] == fetched[1]


def _phones(moment):
    return len(moment.table.phones)


def _alike(game, twin, states, viewer):
    pairs = [(each, twin(each, viewer, Random(0))) for each in states[::-1]] if twin else []
    return [
        (one, other)
        for one, other in [*pairs, *combinations(states, 2)]
        if one != other and game.rules.view(one, viewer) == game.rules.view(other, viewer)
    ]


def _bytes_of(phone, path):
    response = phone.client.get(path, headers=HTMX if path.endswith("/stage") else {})
    assert response.status_code == 200, path
    return [each for each in response.headers if each[0] != "Date"], CSRF.sub("", response.text)
