"""From bytes to text."""

from partynight.common.marking import N_
from partynight.files.messages import Message, Unreadable

# What a preview can offer.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "utf-32-le": "UTF-32 LE",
    "utf-32-be": "UTF-32 BE",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS 850",
    "cp932": "Shift JIS",
    "gb18030": "GB 18030",
    "big5": "Big5",
    "cp949": "EUC-KR",
}

# The code page that Windows uses for a language, where that isn't Windows-1252.
_CODE_PAGES = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro", "sk", "sl"), "cp1250"),
    **dict.fromkeys(("bg", "ru", "uk"), "cp1251"),
    **{"el": "cp1253", "tr": "cp1254", "he": "cp1255", "ar": "cp1256"},
    **{"ja": "cp932", "ko": "cp949", "zh": "gb18030"},
}
# What chardet may answer for Unicode, and its key in ENCODINGS.
_UNICODE = {key: key for key in ENCODINGS if key.startswith("utf")}
_UNICODE |= {"ascii": "utf-8", "utf-8-sig": "utf-8"}
# Terminal colours and DOS's end-of-file mark would make chardet call a short text binary.
_BLANK_MARKS = bytes.maketrans(b"\x1a\x1b", b"  ")

_NOT_TEXT = Message(
    N_("partynight cannot read this kind of file. Save it as plain text, CSV or .xlsx.")
)
_UNKNOWN_ENCODING = N_("The encoding “%(encoding)s” is not known. Choose one from the list.")
_WRONG_ENCODING = N_(
    "Line %(line)s is not %(encoding)s text. Choose another encoding, or save the file as UTF-8."
)
_LEGACY = N_(
    "The file was read as %(encoding)s. If letters look wrong, choose another encoding, "
    "or save the file as UTF-8."
)


def detect_encoding(data: bytes, language: str) -> str:
    """A key in ENCODINGS: Unicode, or the code page of the reader's language.

    With more code pages to choose from, chardet reads "Molière" as Windows-1250.
    """
    import chardet  # Only imports need it, so it doesn't slow the start.

    code_page = _CODE_PAGES.get(language.partition("_")[0], "cp1252")
    # UTF-16 has a NUL at every line end. Fewer are strays, which would make a list look Chinese.
    has_strays = data.count(b"\0") <= max(1, data.count(b"\n") // 2)
    encoding = chardet.detect(
        (data.replace(b"\0", b" ") if has_strays else data).translate(_BLANK_MARKS),
        max_bytes=len(data) or 1,
        include_encodings=[*_UNICODE, code_page],
        no_match_encoding=code_page,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise Unreadable(_NOT_TEXT)
    return _UNICODE.get(encoding, encoding)


def decode(data: bytes, encoding: str) -> str:
    """The text, or a refusal that names the first line that isn't in this encoding."""
    if encoding not in ENCODINGS:
        raise Unreadable(Message(_UNKNOWN_ENCODING, {"encoding": encoding}))
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = Message(_WRONG_ENCODING, {"line": line, "encoding": ENCODINGS[encoding]})
        raise Unreadable(message) from error


def encoding_notes(encoding: str) -> list[Message]:
    """A note for any encoding but Unicode, since almost any bytes are valid in a code page."""
    return [] if encoding in _UNICODE else [Message(_LEGACY, {"encoding": ENCODINGS[encoding]})]
