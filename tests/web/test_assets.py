import gzip

import pytest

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
