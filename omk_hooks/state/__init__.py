"""What outlives a call: git's state and our own."""
