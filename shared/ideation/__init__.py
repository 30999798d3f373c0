"""The idea finder: from wanting to work for oneself to an idea worth pricing."""
