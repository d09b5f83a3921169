"""The page on which photos are compared side by side."""
