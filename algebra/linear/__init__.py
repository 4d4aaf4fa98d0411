"""Exact linear algebra over GF(2), GF(p) and Z/k."""
