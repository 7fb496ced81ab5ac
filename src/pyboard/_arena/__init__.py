"""Matches, self-play and deep perft: independent tasks, saved as they finish."""
