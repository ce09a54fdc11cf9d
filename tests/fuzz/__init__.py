"""Every parser of a stranger's bytes, given damaged ones: it accepts them or refuses them cleanly.

`test_fuzz.py` tries seeded mutations. `python -m tests.fuzz TARGET SECONDS` searches with atheris.
"""
