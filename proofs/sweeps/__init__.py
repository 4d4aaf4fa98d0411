"""Sweeps: claims, periods or discovery over every member of a family. docs/sweeps.md describes the files."""
