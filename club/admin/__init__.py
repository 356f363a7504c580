from club.admin import accounts, calendar, journal, notices, people, reference, site

__all__ = ["accounts", "calendar", "journal", "notices", "people", "reference", "site"]
