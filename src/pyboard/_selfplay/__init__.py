"""Games for training."""
