"""Price lists that an owner brings: reading them, and adding what they confirm."""
