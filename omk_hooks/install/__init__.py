"""Wiring the guard into a host."""
