from realm.admin import game, history, reference

__all__ = ["game", "history", "reference"]
