"""The limits that the manual promises."""

MB = 1_000_000

NAME_LENGTH = 40
CARD_TEXT_LENGTH = 80
GAME_NAME_LENGTH = 200
SIDE_LENGTH = 200
NOTE_LENGTH = 10_000
LOCATION_LENGTH = 200
# A game by post or online can last for months.
PLAY_MINUTES = 1_000_000
SEATS = 60
# Of a game's score sheet.
CATEGORIES = 40
TARGET_SCORE = 999_999_999
# Checked only when players are added, so a group that has more still opens.
GROUP_PLAYERS = 10_000
PICTURE_BYTES = 40 * MB
PICTURE_PIXELS = 110_000_000
# Their decoders need several times the memory, and no phone's camera writes them.
WEBP_PIXELS = 36_000_000
AVIF_PIXELS = 64_000_000
# The strokes of one drawing on the stage: ten minutes without lifting the finger.
SKETCH_BYTES = 500_000
DECK_CARDS = 10_000
HISTORY_PLAYS = 100_000
LIST_BYTES = 50 * MB
ARCHIVE_BYTES = 200 * MB

# Seconds that a request waits for the database. The largest import has it for up to about ten.
LOCK_TIMEOUT_SECONDS: float = 20
