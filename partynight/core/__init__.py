"""What every feature stands on: settings, the database, headers and responses."""
