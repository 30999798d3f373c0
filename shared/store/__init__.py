"""The table, reached one tenant at a time."""
