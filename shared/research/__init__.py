"""Questions about the owner's market, and the cited claims that answer them."""
