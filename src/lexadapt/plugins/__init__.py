"""Training other people's taggers, and tagging with them."""
