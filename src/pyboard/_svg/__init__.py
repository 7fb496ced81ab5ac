"""Pictures. art.svg and art.css are the artwork, which the board in the browser shares."""
