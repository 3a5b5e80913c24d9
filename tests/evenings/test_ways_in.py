"""The first page and the join page, for people and screens that have lost their way."""

from tests.phones import Party, Phone


def test_a_tv_gets_there_by_typing_its_code(party, stranger):
    form = stranger.get("/tv").select_one("form:has([name=code])")
    typed = party.tv_url[-6:].lower() + " "
    assert stranger.get(form["action"], query_string={"code": typed}).path == party.tv_url
    assert stranger.get("/tv", query_string={"code": party.join_url[-6:]}).status == 404


def test_an_owner_who_lost_their_cookie_is_warned_off_a_second_group(app, stranger):
    assert "already has a group" not in stranger.get("/").words
    Party(app)
    page = stranger.get("/")
    assert "already has a group" in page.words
    assert [each.get("href") for each in page.select(".primary, [autofocus]")] == ["/join"]
    assert [each["href"] for each in page.select("main a")][:2] == ["/join", "/login"]
    assert "another ana already has one" in stranger.post("/start", name="ana").words
    assert "already has one" not in Phone(app).post("/start", name="Oz").words


def test_a_hosted_server_says_nothing_of_other_groups(party, make_app):
    stranger = Phone(make_app(public_url="http://games.example"))
    assert "already has" not in stranger.get("/").words
    lobby = stranger.post("/start", name="Ana")
    assert (lobby.phase, "already has" in lobby.words) == ("lobby", False)


def test_regulars_see_their_names_before_they_are_asked_for_one(party, stranger):
    def first_button():
        return stranger.get(party.join_url).select_one("main button").text.strip()

    party.fill(2)
    assert first_button() == "Join"
    party.next_evening()
    assert first_button() == "Ben"


def test_without_javascript_the_first_link_holds_the_page_still(party):
    reloading = party.host.get(party.url)
    held = party.host.get(party.url + reloading.select_one("main a")["href"])
    again = party.host.get(party.url + held.select_one("main a")["href"])
    reloads = [bool(page.select("[http-equiv=refresh]")) for page in (reloading, held, again)]
    assert reloads == [True, False, True]
