"""Members' records: waivers, emergency contacts, dues, suspensions, guests and reports."""
