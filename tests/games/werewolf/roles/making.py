"""Making sets and roles through their pages."""

from io import BytesIO

from PIL import Image

from partynight.games.werewolf.roles.named_sets import custom_roles


def photo(colour="red"):
    file = BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "PNG")
    return BytesIO(file.getvalue()), "photo.png"


def save(phone, page, **changes):
    """Press Save. `counts` maps role keys to numbers."""
    counts = {f"count-{key}": count for key, count in changes.pop("counts", {}).items()}
    form = page.form("Save")
    texts = {area["name"]: area.text.strip() for area in form.select("textarea")}
    return phone.submit(form, **texts | counts | changes)


def build_set(party, name, **changes):
    """Return the set's id. Counts that aren't given stay at two Werewolves and a Mystic."""
    page = save(party.host, party.host.get(f"{party.group}/role-sets/new"), name=name, **changes)
    assert page.status == 200, page.words
    return page.path.split("/")[-1]


def invent_role(party, name, **changes):
    """Return the role's key."""
    page = party.host.get(f"{party.group}/roles/new")
    answer = save(party.host, page, name=name, **changes)
    assert answer.status == 200, answer.words
    return page.path.split("/")[-1]


def roles(party):
    with party.app.app_context():
        return custom_roles(party.group.split("/")[-1])


def page_of(party, key):
    return party.host.get(f"{party.group}/roles/{key}")


def stored_pictures(page):
    return {img["src"] for img in page.select("img[src^='/pictures/']")}
