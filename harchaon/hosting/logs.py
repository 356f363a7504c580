import logging


class WithoutTraceback(logging.Filter):
    """For a visitor's mistake, where the message says all."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.exc_info = None
        return True
