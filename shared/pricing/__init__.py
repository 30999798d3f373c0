"""Pure arithmetic: from an income goal to the prices that reach it."""
