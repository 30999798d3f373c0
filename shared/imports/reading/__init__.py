"""From a file's bytes to rows, with no model. Nothing here stores anything."""
