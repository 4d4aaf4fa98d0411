"""Mathematics that computes. Nothing here knows of claims, and nothing here is public API."""
