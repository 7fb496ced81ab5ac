"""Long jobs as tasks: where they run, how they end, and how they resume."""
