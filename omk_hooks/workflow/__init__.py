"""Plans, the verify ledger and the memory."""
