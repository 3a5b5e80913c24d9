"""Work that crosses features: ending memberships and groups, merging, archives and backups."""
