"""Marking text for translation in rules and file readers, which import no Flask."""


def N_(text: str) -> str:  # noqa: N802 - the name that Babel's extractor looks for
    """Mark text for translation, without translating it yet."""
    return text
