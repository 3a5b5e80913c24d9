from tests.games.whoami.rounds import play_round


def host_of(party):
    return next(
        li.select_one(".name").text
        for li in party["Ben"].stage().select(".chips li")
        if "Host" in li.text
    )


def test_the_host_reorders_seats_and_a_resent_form_moves_nobody_twice(party):
    form = party.fill(4).host.get(f"{party.url}/table").form("Move Di up")
    party.host.submit(form)
    party.host.submit(form)
    assert party.seated() == ["Ana", "Ben", "Di", "Cy"]


def test_the_host_removes_a_seat_but_not_their_own(party):
    party.fill(2).host.post(f"{party.url}/seats/{party.seat_id('Ben')}/remove")
    page = party.host.post(f"{party.url}/seats/{party.seat_id('Ana')}/remove")
    assert "Make someone else the host first" in page.words
    assert party.seated() == ["Ana"]
    party["Ben"].tap("Take a seat")
    assert party.seated() == ["Ana", "Ben"]


def test_the_host_ticks_the_names_of_people_with_no_phone(party):
    party.seat_without_phone("Kim", "Gran")
    party.next_evening()
    party.host.post(f"{party.url}/table", player=[party.player_id("Kim"), party.player_id("Gran")])
    assert "Kim No phone Gran No phone" in party.host.stage().words


def test_a_name_that_is_already_seated_is_refused_and_kept(party):
    page = party.fill(2).host.post(f"{party.url}/table", name="ben")
    assert "Ben is already at the table" in page.words
    assert page.select_one("#name")["value"] == "ben"


def test_whoever_sits_out_gets_no_turn_and_no_result(party):
    party.fill(3)["Cy"].tap("Sit out the next game")
    party.start("whoami")
    assert not party["Cy"].stage().moves()
    play_round(party)
    play_round(party)
    assert "Cy" not in party.host.get(f"{party.group}/standings.csv").response.text


def test_nobody_drops_out_of_a_running_game_by_a_slip(party):
    form = party.fill(3)["Cy"].stage().form("Sit out the next game")
    party.start("whoami")
    assert "Going home?" in party["Cy"].submit(form, htmx=True).words


def test_the_host_hands_over_but_only_to_a_phone(party):
    party.fill(2).seat_without_phone("Kim")
    refused = party.host.post(f"{party.url}/host", player=party.player_id("Kim"))
    assert "The host must be someone who is here and has a phone." in refused.words
    party.host.post(f"{party.url}/host", player=party.player_id("Ben"))
    assert host_of(party) == "Ben"


def test_the_owner_takes_over_at_once(party):
    party.fill(2).host.post(f"{party.url}/host", player=party.player_id("Ben"))
    party.host.tap("Take over as host", on=f"{party.url}/table")
    assert host_of(party) == "Ana"


def test_a_request_to_host_shows_everywhere_and_succeeds_after_two_minutes(party, clock):
    party.fill(3)["Ben"].tap("Ask to be the host", on=f"{party.url}/table")
    assert all("Ben has asked to be the host" in phone.stage().words for phone in party)
    clock.advance(seconds=119)
    assert host_of(party) == "Ana"
    clock.advance(seconds=1)
    assert host_of(party) == "Ben"


def test_the_host_can_refuse_and_other_guests_cannot(party, clock):
    party.fill(3)["Ben"].post(f"{party.url}/host/ask")
    assert party["Cy"].post(f"{party.url}/host/refuse").status == 403
    party.host.tap("Refuse")
    clock.advance(minutes=3)
    assert host_of(party) == "Ana"


def test_an_evening_closes_after_twelve_idle_hours_and_can_be_reopened(party, clock, stranger):
    clock.advance(hours=11)
    party.fill(2).start("whoami")
    clock.advance(hours=11)
    assert party.host.stage().phase == "asking"
    clock.advance(hours=1)
    assert party.host.stage().phase == "closed"
    assert stranger.get(party.join_url).status == 404
    assert party.host.tap("Reopen this one").phase == "asking"


def test_a_closed_evening_takes_no_moves(party):
    party.fill(2).start("whoami", first_owl=party.player_id("Ana"))
    form = party["Ben"].stage().moves("no")[0]
    party.host.tap("End the evening", on=f"{party.url}/table")
    assert "This evening is over" in party["Ben"].submit(form, htmx=True).words


def test_a_flat_phone_is_put_away_between_games_only(party):
    url = f"{party.fill(3).url}/seats/%s/no-phone"
    party.host.post(url % party.seat_id("Ben"))
    assert "Ben No phone Cy" in party.host.stage().words
    party.start("whoami")
    assert "A game is running" in party.host.post(url % party.seat_id("Cy")).words
