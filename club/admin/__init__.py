from club.admin import accounts, calendar, front_door, journal, notices, people, reference, site
