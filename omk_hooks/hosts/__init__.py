"""Each host's spelling of events and replies."""
