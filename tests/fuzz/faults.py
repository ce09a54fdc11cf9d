"""Faults that would otherwise pass unseen."""

import logging
from contextlib import contextmanager

from shared_engine.errors import OjamaError


@contextmanager
def already_accepted():
    """What a parser let through must work: a refusal now is a fault, and so is a logged one."""
    records = []
    handler = logging.Handler()
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    try:
        yield
    except OjamaError as error:
        raise AssertionError("what was accepted cannot be used") from error
    finally:
        logging.getLogger().removeHandler(handler)
        for record in records:
            if record.exc_info:
                raise AssertionError(record.getMessage()) from record.exc_info[1]
