"""The pickles that releases 1.0 and 1.1 stored name their class by this module."""

from pyboard.records import Game

__all__ = ["Game"]
