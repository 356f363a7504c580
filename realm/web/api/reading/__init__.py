"""What the API shows. Every field is named here, and read from the viewer’s sight."""
