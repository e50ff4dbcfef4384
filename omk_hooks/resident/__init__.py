"""The hook kept warm."""
