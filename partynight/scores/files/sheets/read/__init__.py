"""Reading the rows by a model that is filled in. No column is guessed here."""
