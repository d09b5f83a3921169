"""Operations that change the user's facts. Each is one step of undo."""
