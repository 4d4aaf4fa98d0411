"""Reading what users have saved."""
