"""Claude. Only llm/claude.py imports the SDK, so only callers of Claude pay for it."""
