"""The conversation that collects an owner's answers."""
