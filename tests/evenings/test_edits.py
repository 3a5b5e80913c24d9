"""A poll that says how many tags it has gets edits to them."""

import re

import pytest

from tests.phones import HTMX, Phone
from tests.screens import Screen


class Follower:
    """A page that keeps up by edits."""

    def __init__(self, phone):
        self.phone = phone
        self.screen = Screen(self.get(""))

    def get(self, query):
        return self.phone.client.get(f"{self.phone.evening}/stage?{query}", headers=HTMX).text

    def poll(self):
        answer = self.get(self.screen.query)
        self.screen = self.screen.after(answer)
        assert without_csrf(self.screen.html) == without_csrf(self.get(""))
        return answer


def without_csrf(html):
    return re.sub(r'(name="csrf_token" value=")[^"]+', r"\1", html)


def largest_answer(followers):
    return max(len(each.poll().encode()) for each in followers)


@pytest.fixture
def owl_is_ana(party):
    party.fill(3).start("whoami", first_owl=party.player_id("Ana"))
    return party


def test_an_answer_at_a_table_of_twelve_costs_each_screen_little(app, party):
    party.fill(12).start("whoami", first_owl=party.player_id("Ben"))
    followers = [Follower(phone) for phone in (*party, Phone(app, party.tv_url))]
    for answer in ("yes", "no", "unsure"):
        party["Cy"].move(answer)
        assert 0 < largest_answer(followers) < 1500


@pytest.mark.parametrize(("seats", "rounds", "wins"), [(4, 60, "highest"), (60, 3, "lowest")])
def test_a_cell_costs_as_little_on_a_large_pad(party, seats, rounds, wins):
    party.fill(2).seat_without_phone(*(f"Player number {each}" for each in range(seats - 2)))
    party.start("score_pad", name="Rummy", wins=wins)
    form = party.host.stage().moves("write")[0]
    first, *others, last = (field["name"].split("-")[-1] for field in form.select(".cell input"))

    def write(number, scores):
        typed = {f"typed-{number}-{seat}": score for seat, score in scores.items()}
        party.host.submit(form, htmx=True, **typed, **{"typed-edition": 999})

    for number in range(1, rounds):
        write(number, {seat: score for score, seat in enumerate((last, first, *others))})
    write(rounds, dict.fromkeys((first, *others), 5))
    followers = [Follower(phone) for phone in party]
    assert len(followers[0].screen.html) > 50_000
    # Each turns the order round. They end a round, open the next, and correct the first.
    for number, score in ((rounds, 900), (rounds + 1, -2000), (1, 5000)):
        write(number, {last: score})
        assert 0 < largest_answer(followers) < 3000


def test_a_first_score_of_nothing_costs_little_at_a_large_table(party):
    party.seat_without_phone(*(f"Player number {each}" for each in range(59)))
    party.start("score_pad", name="Wingspan", categories="Birds, Eggs")
    host, form = Follower(party.host), party.host.stage().moves("write")[0]
    party.host.submit(form, htmx=True, **{form.select_one(".cell input")["name"]: 0})
    assert 0 < largest_answer([host]) < 3000


def test_a_poll_that_gives_only_its_token_gets_the_whole_stage(owl_is_ana):
    seen = owl_is_ana["Ben"].stage().token
    owl_is_ana["Cy"].move("yes")
    stage = owl_is_ana["Ben"].stage(seen)
    assert stage.moves("yes")
    assert "<@" not in stage.response.text


def test_a_page_with_another_number_of_tags_gets_the_whole_stage(owl_is_ana):
    ben = Follower(owl_is_ana["Ben"])
    owl_is_ana["Cy"].move("yes")
    assert "<@" not in ben.get(ben.screen.query + "0")


def test_after_a_restart_a_page_gets_the_whole_stage_once(owl_is_ana, make_app):
    ben = Follower(owl_is_ana["Ben"])
    owl_is_ana.restart(make_app())
    ben.phone = owl_is_ana["Ben"]
    has_edits = []
    for _ in range(2):
        owl_is_ana["Cy"].move("yes")
        has_edits.append("<@" in ben.poll())
    assert has_edits == [False, True]


def test_a_referees_token_gets_the_owl_no_edits_to_their_screen(owl_is_ana):
    ana, ben = Follower(owl_is_ana["Ana"]), Follower(owl_is_ana["Ben"])
    assert ana.get(ben.screen.query) == ana.get("")


def test_a_name_that_reads_like_a_mark_stays_text(party):
    host = Follower(party.host)
    party.join("<@0,9> <#1> &csrf;")
    assert "&lt;@0,9&gt; &lt;#1&gt; &amp;csrf;" in host.poll()
