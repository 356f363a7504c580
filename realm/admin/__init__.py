from realm.admin import club_rules, game, history, reference

__all__ = ["club_rules", "game", "history", "reference"]
