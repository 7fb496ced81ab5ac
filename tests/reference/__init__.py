"""Plain, slow versions of the rules, which share nothing with the core."""
