"""Using the scoreboard over HTTP, with players named as on the screen."""

import csv


def open_game(party, name="Azul", scoring="highest", phone=None):
    """The empty form for a play of this game, which is added to the shelf if it is new."""
    return (phone or party.host).post(f"{party.group}/plays/new", name=name, scoring=scoring)


def send(phone, page, **changes):
    """Save a play's form. `score={"Ana": 7}` types beside Ana, and None takes a tick away."""
    form = page.form("Save")
    fields = {"note": form.textarea.text.strip()}
    for name, change in changes.items():
        if isinstance(change, dict):
            fields |= {f"{name}-{_key(form, who)}": text for who, text in change.items()}
        else:
            fields[name] = change
    return phone.submit(form, **{k: [] if v is None else v for k, v in fields.items()})


def record(party, game="Azul", scoring="highest", **changes):
    """Return the new play's page."""
    page = send(party.host, open_game(party, game, scoring), **changes)
    assert page.status == 200, errors(page)
    return page


def win(party, winner, game="Chess", **changes):
    return record(party, game, "winner", won={winner: "y"}, **changes)


def edit(phone, play, **changes):
    return send(phone, phone.get(f"{play.path}/edit"), **changes)


def table(party, **arguments):
    download = party.host.client.get(f"{party.group}/standings.csv", query_string=arguments)
    return list(csv.DictReader(download.data.decode("utf-8-sig").splitlines()))


def points(party, **arguments):
    return {row["player"]: int(row["points"]) for row in table(party, **arguments)}


def texts(page, selector):
    return [" ".join(each.get_text(" ").split()) for each in page.select(selector)]


def errors(page):
    return " ".join(texts(page, ".error, .is-error"))


def link(page, words):
    return next(each["href"] for each in page.select("a") if words in each.text)


def _key(form, name):
    for row in form.select("label.sheet-who"):
        if row.select_one(".name").text == name:
            return row.input["name"].removeprefix("played-")
    return name
