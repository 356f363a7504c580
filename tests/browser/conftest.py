from tests.browser.park import midday, packed, patience, signal

__all__ = ["midday", "packed", "patience", "signal"]
