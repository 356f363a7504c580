from club.admin import accounts, calendar, field, journal, notices, people, reference, site

__all__ = ["accounts", "calendar", "field", "journal", "notices", "people", "reference", "site"]
