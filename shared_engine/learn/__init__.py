"""Making CPUs better, by measuring how they play."""
