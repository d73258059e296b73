"""The player log and the round history on disk. No Qt."""
