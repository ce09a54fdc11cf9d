"""CPUs that the lobby plays. They think in worker processes, and give ordinary inputs."""
