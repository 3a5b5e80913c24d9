"""Game night on everyone's phone. Only `partynight.app:create_app` is public."""
