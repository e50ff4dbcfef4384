"""What `doctor` looks at: each way in which the guard can be off without anyone being told."""
