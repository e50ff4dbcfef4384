"""Rules applied to effects."""
