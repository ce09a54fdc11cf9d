"""The dashboard at /admin: its sign-in, its pages, and what staff can do there."""
