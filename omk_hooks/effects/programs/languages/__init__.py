"""Programs with a language of their own. One tracer follows them all, through each language's table of calls."""
