from club.admin import notices

__all__ = ["notices"]
