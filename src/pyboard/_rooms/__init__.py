"""Games between people who each have their own screen."""
