"""The engine on stdin and stdout: one loop and three dialects."""
