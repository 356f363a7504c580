from club.admin import (
    accounts,
    calendar,
    field,
    front_door,
    journal,
    notices,
    people,
    reference,
    site,
)
