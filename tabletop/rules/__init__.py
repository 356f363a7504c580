"""Three tabletop rule sets, as pure Python.

Ids such as H-05 name a row of the table in docs/members/tabletop.md: H is Bill Gant's
HârnMaster house rules, P the Pendragon conversion and D two-dice combat. The modules here hold
figures and arithmetic; `play` strings them into what a game master does at the table.
"""
