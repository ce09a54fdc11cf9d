"""The lobby's HTTP face: the WebSocket, and pages for browsers."""
