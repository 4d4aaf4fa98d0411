"""Nim, and the Grundy values of finite games."""
