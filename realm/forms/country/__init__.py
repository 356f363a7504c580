"""The forms that file for a country."""
