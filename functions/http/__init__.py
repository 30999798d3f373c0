"""What every endpoint shares: sign-in, limits, errors and safe repeats."""
