"""The search, compiled by numba. Only a process in which a CPU thinks imports it."""
