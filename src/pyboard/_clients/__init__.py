"""Talking to other engines' processes."""
