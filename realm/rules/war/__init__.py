"""Invasions and war (W1 to W11).

`machine` holds the stages and the ways between them, `declarations` what liaisons file,
`campaign` what each lock and close does, and `standing_orders` what is filed for them.
"""
