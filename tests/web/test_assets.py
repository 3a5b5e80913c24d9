import gzip
import re

import pytest

from partynight.settings import PACKAGE
from partynight.web.assets import HTMX, STATIC

GZIP = {"Accept-Encoding": "gzip, deflate"}


def test_all_that_a_page_loads_is_cached_for_good_whatever_the_cookie(party):
    page = party.host.get(party.url)
    files = page.select("link[rel=stylesheet], script[src], img")
    assert len(files) > 10
    for file in files:
        headers = party.host.client.get(file.get("href") or file["src"]).headers
        assert headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert headers["Vary"] == "Accept-Encoding"


def test_a_file_is_compressed_only_for_a_browser_that_asks(stranger):
    content = (STATIC / HTMX).read_bytes()
    plain = stranger.client.get(f"/static/{HTMX}")
    packed = stranger.client.get(f"/static/{HTMX}", headers=GZIP)
    assert (plain.mimetype, plain.data) == ("text/javascript", content)
    assert (packed.content_encoding, gzip.decompress(packed.data)) == ("gzip", content)


def test_a_page_is_never_compressed(party):
    assert party.host.client.get(party.url, headers=GZIP).content_encoding is None


@pytest.mark.parametrize("path", ["../app.py", "css", "css/none.css", "%00"])
def test_only_the_static_files_are_served(stranger, path):
    assert stranger.get(f"/static/{path}").status == 404


def test_our_own_comments_are_not_sent_and_every_line_keeps_its_number(stranger):
    written = (STATIC / "js/forms.js").read_text().splitlines()
    sent = stranger.client.get("/static/js/forms.js").text.splitlines()
    assert sent == ["" if line.lstrip().startswith("//") else line for line in written] != written


def our_lines(kind):
    files = PACKAGE.glob(f"**/static/{kind}/*.{kind}")
    return [line.strip() for file in files for line in file.read_text("utf-8").splitlines()]


def test_no_string_in_a_script_spans_lines_of_which_one_could_be_taken_for_a_comment():
    code = [line for line in our_lines("js") if not line.startswith("//")]
    assert any("`" in line for line in code)
    assert [line for line in code if line.count("`") % 2 or line.endswith("\\")] == []


def names_nothing_after_has(rule):
    selectors = rule.partition("{")[0].replace(":has(", "§(").replace(":where(", ":is(")
    while re.search(r"\([^()]*\)", selectors):
        selectors = re.sub(r"\([^()]*\)", "", selectors)
    return re.search(r"§[^,]*[ >+~](\*|:(?!is))[^ ,.]* *(,|$)", selectors)


def test_a_selector_that_goes_on_after_has_ends_in_a_name():
    """Otherwise Chromium restyles all that is inside any `:has()` of the page, at each change."""
    assert names_nothing_after_has("#stage:has(> #moment) > :not(#moment, #speaker) {")
    assert names_nothing_after_has(".pair:has(> :nth-child(3)) > *, h1 {")
    assert list(filter(names_nothing_after_has, our_lines("css"))) == []
