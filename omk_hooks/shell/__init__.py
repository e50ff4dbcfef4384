"""The bash parser."""
