"""The player log and its record on disk. No Qt."""
