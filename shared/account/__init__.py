"""All of an owner's data: taking it away, and deleting it."""
