"""The shingle command."""
