"""Ids, money, errors, the clock and configuration."""
