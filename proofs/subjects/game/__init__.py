"""Games that users give by their rules."""
