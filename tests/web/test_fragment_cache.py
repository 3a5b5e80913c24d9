import pytest
from jinja2 import UndefinedError
from markupsafe import Markup

from partynight.groups.models import Player
from partynight.web import fragment_cache
from partynight.web.fragment_cache import LEFT_OUT, MOST_CHARACTERS, Keyed


@pytest.fixture
def cached_macro(app):
    """Gives a function that draws `body` from `value` in a request of its own."""

    def define(body):
        source = "{% macro show(value) %}" + body + "{% endmacro %}{% set show = show | cached %}"
        macros = app.jinja_env.from_string(source)
        page = app.jinja_env.from_string("{% from macros import show %}<p>{{ show(value) }}")

        def draw(value, path="/", language="en"):
            with app.test_request_context(path, headers={"Accept-Language": language}):
                return fragment_cache.draw(page, language, macros=macros, value=value).html()[3:]

        return draw

    return define


def test_equal_values_are_drawn_once(app, cached_macro):
    drawn = []
    app.jinja_env.globals["note"] = drawn.append
    draw = cached_macro("{{ note(value) or value }}")
    assert [draw(each) for each in ("a", "b", "a")] == ["a", "b", "a"]
    assert drawn == ["a", "b"]


def test_text_is_not_mistaken_for_markup_that_was_drawn_before(cached_macro):
    draw = cached_macro("{{ value }}")
    assert (draw(Markup("<b>")), draw("<b>")) == ("<b>", "&lt;b&gt;")


def test_each_language_gets_its_own(cached_macro):
    draw = cached_macro("{{ _('Yes') }}")
    assert [draw(1, language=each) for each in ("en", "de", "en")] == ["Yes", "Ja", "Yes"]


def test_a_tvs_key_reaches_no_phone(cached_macro):
    draw = cached_macro("{{ picture_url(value) }}")
    assert "BCDFGH" in draw("picture", "/tv/BCDFGH/stage")
    assert "BCDFGH" not in draw("picture", "/evenings/any/stage")


def test_phones_that_share_a_button_each_get_their_own_token(party):
    party.fill(4).start("whoami", first_owl=party.player_id("Ana"))
    tokens = {
        name: {field["value"] for field in party[name].stage().select("[name=csrf_token]")}
        for name in ("Ben", "Cy", "Di")
    }
    assert [len(each) for each in tokens.values()] == [1, 1, 1]
    assert len(set.union(*tokens.values())) == 3
    party["Di"].move("yes")


def test_a_request_under_another_root_spoils_nobodys_links(party):
    party.host.client.get(party.url, environ_overrides={"SCRIPT_NAME": "/elsewhere"})
    assert "elsewhere" not in str(party.host.get(party.url))


def test_a_row_is_refused_since_it_can_change_and_look_the_same(cached_macro):
    with pytest.raises(TypeError, match="plain values, and not Player"):
        cached_macro("{{ value.name }}")(Player(name="Ana"))


def test_a_sentence_escapes_what_is_put_into_it(cached_macro):
    draw = cached_macro("{{ _('Welcome back, %(name)s.', name=value) }} {{ _('100%%') }}")
    assert draw("<b>") == "Welcome back, &lt;b&gt;. 100%"


def test_a_full_cache_drops_the_fragment_used_longest_ago(app, cached_macro):
    drawn = []
    app.jinja_env.globals.update(note=drawn.append, width=MOST_CHARACTERS // 3)
    draw = cached_macro("{{ note(value) or value.ljust(width) }}")
    for value in ("a", "b", "a", "c", "a", "b"):
        assert draw(value).strip() == value
    assert drawn == ["a", "b", "c", "b"]


def test_a_fragment_too_large_to_cache_is_still_drawn(cached_macro):
    text = "x" * MOST_CHARACTERS
    assert cached_macro("{{ value }}")(text) == text


def test_a_macro_cannot_read_what_was_left_out(cached_macro):
    assert cached_macro("{{ value[0] }}")(["kept", LEFT_OUT]) == "kept"
    with pytest.raises(UndefinedError):
        cached_macro("{{ value[1] }}")(["kept", LEFT_OUT])


def test_a_keyed_value_is_known_by_its_key(cached_macro):
    draw = cached_macro("{{ value }}")
    values = Keyed("a", b"1"), Keyed("b", b"2"), Keyed("c", b"1"), b"1"
    assert [draw(each) for each in values] == ["a", "b", "a", "b&#39;1&#39;"]
