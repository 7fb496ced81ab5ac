"""The board in the browser. The page keeps the game, and the server answers questions about it."""
