"""What goes in and what comes out: a claim with its hints and its subject, and a result."""
