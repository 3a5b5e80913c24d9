from babel.messages import Catalog

from scripts.translations import faults


def test_the_check_finds_a_typographic_apostrophe():
    source, german = Catalog("en"), Catalog("de")
    source.add("Ben’s turn")
    german.add("Ben’s turn", "Ben ist dran")
    assert list(faults(source, german)) == ["screens use the straight apostrophe: Ben’s turn"]
