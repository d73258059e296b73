"""The player log's format: bytes to players and back. Nothing here touches a file."""

from rps_desktop.storage.log_format.player_log import MAX_BYTES, PlayerLog, read_log, read_or_empty

__all__ = ["MAX_BYTES", "PlayerLog", "read_log", "read_or_empty"]
