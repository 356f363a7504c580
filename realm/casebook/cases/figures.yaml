- case: figures-01
  about: A value that would break the game is refused.
  rulings: [A1]
  map: h h
  countries: &avalon {Avalon: {land: [A1]}}
  steps:
    - {settings: {march_points: 0}, refused: bad_setting}
    - {settings: {swift_points: 5}, refused: bad_setting}
    - {settings: {founding_radius: 1}, refused: bad_setting}
    - {settings: {transfer_percent: 101}, refused: bad_setting}
    - {settings: {terrain_points: {sea: 1}}, refused: bad_setting}
    - {settings: {terrain_points: {forest: 0}}, refused: bad_setting}
    - {settings: {leader_ranks: {}}, refused: bad_setting}
    - {settings: {season_dates: []}, refused: bad_setting}
    - {settings: {season_dates: ["02-29"]}, refused: bad_setting}
    - {settings: {money_plural: " "}, refused: bad_setting}
    - expect: {coffers: {Avalon: 75000}}
- case: figures-02
  about: A club may let any class lead, and choose which classes are swift.
  rulings: [A1, S2, V2]
  map: h m m m m
  countries: *avalon
  people: {Wren: Avalon monk 2}
  steps:
    - settings: {leader_ranks: {monk: 2}, swift_classes: [monk], swift_points: 12}
    - {search: {by: Avalon, at: E1}, refused: leader_unqualified}
    - search: {by: Avalon, at: E1, leader: Wren, swift: true}
    - event: {}
    - expect: {owner: {E1: Avalon}}
- case: figures-03
  about: A borrowed leader rests for both countries.
  rulings: [A1, S2]
  map: h h h h
  countries: &foes {Avalon: {land: [A1]}, Borea: {land: [D1]}}
  people: {Wren: Borea scout 5}
  steps:
    - {search: {by: Avalon, at: B1, leader: Wren}, refused: leader_unqualified}
    - settings: {borrowed_leaders: true}
    - search: {by: Avalon, at: B1, leader: Wren}
    - event: {}
    - expect: {owner: {B1: Avalon}}
    - {search: {by: Borea, at: C1, leader: Wren}, refused: leader_resting}
- case: figures-04
  about: With a basic party of five and no rest, one leader takes five out at each event for the flat fee.
  rulings: [A1, S1, S2]
  map: h h h
  countries: *avalon
  steps:
    - settings: {basic_party: 5, leader_rest: 0}
    - search: {by: Avalon, at: B1, size: 5}
    - event: {}
    - search: {by: Avalon, at: C1, size: 6}
    - expect: {coffers: {Avalon: 62500}}
- case: figures-05
  about: A club may allow two allies for each surcoat, and decide a battle in one bout.
  rulings: [A1, W10, W4]
  map: h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1], gained: [B1]}}
  steps:
    - settings: {allies_per_surcoat: 2, bouts_to_win: 1}
    - declare_war: {by: Avalon, at: B1}
    - lock: {}
    - {muster: {at: B1, attackers: [3, 7], defenders: [4, 0]}, refused: over_strength}
    - muster: {at: B1, attackers: [3, 6], defenders: [4, 5]}
    - {event: {results: {B1: {bouts: [Avalon, Avalon]}}}, refused: bad_result}
    - event: {results: {B1: {bouts: [Avalon]}}}
    - expect: {owner: {B1: Avalon}}
- case: figures-06
  about: The caps on sending money and drawing coin are the club's own.
  rulings: [A1, M5, M6]
  map: h h h h
  countries: *foes
  steps:
    - settings: {transfer_percent: 50, coinage: 10000, coin_percent: 20}
    - {withdraw_coin: {by: Borea, stones: 2001}, refused: over_coin_cap}
    - withdraw_coin: {by: Borea, stones: 2000}
    - {send_money: {by: Avalon, to: Borea, stones: 37501}, refused: over_transfer_cap}
    - send_money: {by: Avalon, to: Borea, stones: 37500}
    - expect: {coffers: {Avalon: 37500, Borea: 110500}}
- case: figures-07
  about: Cheaper mountains are crossed sooner.
  rulings: [A1, V1]
  map: h m m m
  countries: *avalon
  steps:
    - settings: {terrain_points: {mountains: 2}}
    - search: {by: Avalon, at: D1}
    - event: {}
    - expect: {owner: {D1: Avalon}}
- case: figures-08
  about: A party that is paid for may muster the basic party of that day, whatever is passed later.
  rulings: [A2, S1]
  map: h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}}
  steps:
    - settings: {basic_party: 4}
    - search: {by: Avalon, at: B1, size: 2}
    - search: {by: Borea, at: B1, size: 2}
    - settings: {basic_party: 6}
    - lock: {}
    - {muster: {at: B1, attackers: [5, 0]}, refused: over_strength}
    - settings: {basic_party: 2}
    - muster: {at: B1, attackers: [4, 0]}
