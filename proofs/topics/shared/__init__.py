"""What several topics use, and general code does not."""
