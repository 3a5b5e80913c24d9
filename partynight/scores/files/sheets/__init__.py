"""Home-made sheets: `model` says what one can be, `guessing` fills it in, `reading` runs it."""
