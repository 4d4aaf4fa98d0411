"""Any game or puzzle: its graph of moves, what its positions are worth, and how that is computed."""
