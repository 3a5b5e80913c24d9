"""Ways of damaging a sample file, from flipping bytes to swapping one value inside a zip."""

import json
import re
from io import BytesIO
from zipfile import is_zipfile

from hypothesis import strategies as st

from tests.files.files import unzipped, zipped
from tests.guards.bad_values import pick, texts
from tests.guards.sample_requests import as_bytes

# A number or a date, the inside of a quoted string or of an XML element, or a word.
VALUE = re.compile(rb'-?\d[\d.:-]*|(?<=")[^"<>\n]+(?=")|(?<=>)[^<>\n]+(?=<)|[A-Za-z]+')
MARKS = [b'"', b",", b";", b"\t", b"\n", b"\r", b"<", b"&#0;", b"&#xD800;", b"\xff\xfe", b"\0"]
MARKS += [b"\xff" * 4, b"\0" * 4, b"\x7f\xff\xff\xff", b"#separator:", b"#columns:", b"[", b"{"]
MARKS += [b"\n- ", b": ", b"&a ", b"*a", b"!!binary ", b"\n---\n", rb"\ud800", rb"\0"]

positions = st.sampled_from(range(10_007))
WAYS = ("value", "value", "escaped value", "other value", "overwrite", "insert", "cut", "repeat")
edits = st.tuples(
    st.sampled_from((*WAYS, "truncate")),
    positions,
    st.integers(1, 64),
    texts,
    st.sampled_from(MARKS) | st.binary(min_size=1, max_size=4),
)
damages = st.tuples(positions, st.lists(edits, min_size=1, max_size=3))


def damaged(data, damage):
    which, edits = damage
    # A checksum stops nearly all damage to a zip's own bytes, so most goes to a file inside.
    if is_zipfile(BytesIO(data)) and which % 5:
        files = unzipped(data)
        name = pick([name for name in files if "theme" not in name], which // 5)
        files[name] = damaged(files[name], damage)
        return zipped(files)
    for edit in edits:
        data = _edited(data, *edit)
    return data


def _edited(data, way, position, length, text, mark):
    values = list(VALUE.finditer(data))
    if way.endswith("value") and values:
        start, end = pick(values, position).span()
        new = {
            "value": as_bytes(text),
            "escaped value": json.dumps(text)[1:-1].encode(),
            "other value": pick(values, position + length)[0],
        }[way]
        return data[:start] + new + data[end:]
    at = position * len(data) // 10_007
    return data[:at] + {
        "overwrite": mark + data[at + len(mark) :],
        "insert": mark + data[at:],
        "cut": data[at + length :],
        "repeat": data[at : at + length] * length + data[at:],
    }.get(way, b"")
