"""The whole club as one file: exporting, backing up and restoring. See docs/hosts/data.md."""
