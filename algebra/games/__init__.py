"""Each game's rules, and beside them its fast solver."""
