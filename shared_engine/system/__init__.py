"""What client and lobby both need of the operating system. The simulation imports none of it."""
