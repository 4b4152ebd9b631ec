"""Compare methods, sweep their settings, log the runs and report them."""
