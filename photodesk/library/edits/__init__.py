"""These operations change the user's facts. Each is one step of undo."""
