"""Taking scores out: as files, as a picture or text for a chat, and behind a read-only link."""
