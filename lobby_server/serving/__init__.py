"""The process round the lobby: its ports, its event loop, its log, and when it ends."""
