"""The outside engines. Each runs in a worker process, and is asked through a small class with a `decide` method."""
