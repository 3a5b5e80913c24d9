"""All that happens in an evening: joining, the lobby, the stage and its matches."""
