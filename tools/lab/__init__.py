"""The tuner and the learning loop. docs/lab.md is their manual."""
