"""Counts that are split into tasks, or compared with another engine."""
