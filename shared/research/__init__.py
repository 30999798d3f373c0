"""Questions about the owner's market, and what came of them."""
