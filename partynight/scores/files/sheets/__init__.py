"""Home-made score sheets, in three parts that `reading.py` runs in turn.

model.py         What any sheet is: columns with a field each, the seats that they describe, and
                 what a row is. All of it is in `ReadOptions`, so a person can set any of it.

guess/           Fills in whatever nobody has set, going by `headings.py` and the first cells.
  layouts.py     Which way up the sheet lies, and where its header is
  columns.py     Each column's field, from a table of rules
  players.py     Whether the names are in cells or in headings
  seats.py       Which seat each column is about
  __init__.py    What a row is
  formats.py     The order of dates, and the decimal mark
  questions.py   What to ask, where a guess could give a wrong play

read/            Follows the model.
  entries.py     Drops totals and repeated headers, and carries dates and games down
  players.py     A row's players
  grouping.py    Which rows make one play
  plays.py       That play
  notes.py       What to tell the person afterwards

If a sheet is guessed wrongly, first try a word in `../words.toml`, then a question, then a rule.
"""
