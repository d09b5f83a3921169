"""The table of actions, and everything that is made from it."""
