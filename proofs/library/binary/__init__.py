"""Binary numbers: two tricks, fractions, and roots on a pocket calculator."""
