from realm.admin import club_rules, game, history, reference
