"""Segments and packages: proposed, approved and live."""
