"""The manual's links lead somewhere, and its reference names what the product has."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
from markdown_it import MarkdownIt
from wtforms.fields.core import UnboundField

from partynight.cli import partynight
from partynight.games import GAMES
from partynight.settings import Settings

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def text_of(*names):
    return "".join((ROOT / "docs" / name).read_text("utf-8") for name in names)


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links_in(page):
    for block in tokens_of(page):
        for token in block.children or ():
            if token.type in ("link_open", "image"):
                yield token.attrs.get("href") or token.attrs["src"]


def anchors_in(page):
    """As GitHub makes them from the headings. It numbers any that repeat."""
    tokens, anchors = tokens_of(page), []
    for number, token in enumerate(tokens):
        if token.type == "heading_open":
            words = "".join(each.content for each in tokens[number + 1].children)
            anchors.append(re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-"))
    return {f"{each}-{n}" if n else each for each in anchors for n in range(anchors.count(each))}


def target_of(page, link):
    path = unquote(urlsplit(link).path)
    return (page.parent / path).resolve() if path else page


def resolves(page, link):
    target, anchor = target_of(page, link), unquote(urlsplit(link).fragment)
    return target.exists() and (not anchor or anchor in anchors_in(target))


def local_links():
    return [(page, link) for page in PAGES for link in links_in(page) if not urlsplit(link).scheme]


def test_every_link_anchor_and_picture_resolves():
    broken = [(page, link) for page, link in local_links() if not resolves(page, link)]
    assert [f"{page.relative_to(ROOT)}: {link}" for page, link in broken] == []


def test_another_page_leads_to_every_page():
    reached = {target for page, link in local_links() if (target := target_of(page, link)) != page}
    assert set(PAGES) - reached <= {ROOT / "README.md"}


def usage_of(command, name):
    yield name
    for option in command.params:
        if isinstance(option, click.Option):
            yield from option.opts + option.secondary_opts
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from usage_of(subcommand, f"{name} {word}")


def test_the_reference_names_every_command_option_and_setting():
    reference = text_of("reference.md", "reference/score-formats.md")
    settings = [f"PARTYNIGHT_{name.upper()}" for name in Settings.__struct_fields__]
    names = [*usage_of(partynight, "partynight"), *settings]
    assert [name for name in names if not re.search(rf"{name}[ `\]]", reference)] == []


def test_the_reference_names_every_option_of_every_game():
    sections = dict(
        each.split("\n", 1) for each in text_of("reference/game-options.md").split("\n## ")
    )
    missing = [
        (game.key, name)
        for game in GAMES
        for name in dir(game.form)
        if isinstance(getattr(game.form, name), UnboundField)
        and f"| `{name}` |" not in sections[str(game.title)] + sections["Cards"]
    ]
    assert missing == []


def test_every_route_in_the_reference_exists(app):
    def unnamed(path):
        return re.sub(r"<[^>]+>", "<>", path)

    served = {
        (method, unnamed(rule.rule)) for rule in app.url_map.iter_rules() for method in rule.methods
    }
    named = re.findall(r"`((?:GET|POST)(?:, POST)?) (/[^`]*)`", text_of("reference/routes.md"))
    listed = {(method, unnamed(path)) for methods, path in named for method in methods.split(", ")}
    assert ("POST", "/start") in listed
    assert listed - served == set()
