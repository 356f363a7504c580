- case: founding-01
  about: Fourteen hexes are too many, one named twice counts once, and no allowance changes that.
  rulings: [F1]
  map: &coast |
    h h h h h h ~
    h h h h h h h
    h h h h h h h
    h h h h h h h
    h h h h h h h
  steps:
    - {found: {country: Avalon, land: [C3, C2, C4, B2, B3, D2, D3, C1, C5, A3, E3, B1, D1, A2], allowance: Asked}, refused: wrong_hex_count}
    - {found: {country: Avalon, land: [C3, C2, C4, B2, B3, D2, D3, C1, C5, A3, E3, B1, B1]}, refused: wrong_hex_count}
- case: founding-02
  about: No allowance grants the sea or another country's land.
  rulings: [F1]
  map: *coast
  countries: {Borea: {land: [A2]}}
  steps:
    - {found: {country: Avalon, land: [C3, C2, C4, B2, B3, D2, D3, C1, C5, A3, E3, B1, G1], allowance: Asked}, refused: not_land}
    - {found: {country: Avalon, land: [C3, C2, C4, B2, B3, D2, D3, C1, C5, A3, E3, B1, A2], allowance: Asked}, refused: hex_owned}
- case: founding-03
  about: An allowance lets a country's land lie in two pieces.
  rulings: [F1]
  map: *coast
  steps:
    - found: {country: Avalon, land: [C3, C2, C4, B2, B3, D2, D3, C1, B1, A2, A1, A3, E5], allowance: A marsh lies between}
    - expect: {owner: {E5: Avalon}, coffers: {Avalon: 75000}}
- case: founding-04
  about: A hex exactly three from the Capitol needs no allowance.
  rulings: [F1]
  map: *coast
  steps:
    - found: {country: Avalon, land: [C3, C2, C4, B2, B3, D2, D3, C1, C5, A3, E3, B1, F3]}
    - expect: {owner: {F3: Avalon}, structure: {F3: null}}
- case: founding-05
  about: A hex being searched at an event whose deadline has passed can be proposed, but not granted.
  rulings: [F1]
  map: *coast
  countries: &borea {Borea: {land: [E1]}}
  steps:
    - search: {by: Borea, at: D1}
    - lock: {}
    - propose: {country: Avalon, land: &compact [C3, C2, C4, B2, B3, D2, D3, C1, C5, A3, E3, B1, D1]}
    - {found: {country: Avalon, land: *compact}, refused: hex_owned}
- case: founding-06
  about: A hex granted before the deadline sends its searchers home.
  rulings: [F1, S6]
  map: *coast
  countries: *borea
  steps:
    - search: {by: Borea, at: D1}
    - found: {country: Avalon, land: *compact}
    - event: {}
    - expect: {owner: {D1: Avalon}, coffers: {Borea: 70000}}
    - search: {by: Borea, at: F1}
- case: founding-07
  about: The Marshall ticks the club's own checklist, and a country is founded once.
  rulings: [F1]
  map: *coast
  steps:
    - settings: {founding_criteria: [A banner, Four surcoats]}
    - {found: {country: Avalon, land: *compact, criteria: [A banner]}, refused: criteria_unmet}
    - found: {country: Avalon, land: *compact, criteria: [A banner, Four surcoats]}
    - {found: {country: Avalon, land: *compact, criteria: [A banner, Four surcoats]}, refused: already_founded}
- case: absence-01
  about: A country is warned from its fourth thin event.
  rulings: [F2]
  <<: &alone {map: h h, countries: {Avalon: {land: [A1]}}}
  steps:
    - override_absences: {country: Avalon, absences: 2}
    - event: {present: {Avalon: 1}}
    - expect: {not_told: {Avalon: campaign events in a row}}
    - event: {present: {Avalon: 1}}
    - expect: {told: {Avalon: 4 campaign events in a row}}
- case: absence-02
  about: An event whose attendance was never recorded neither counts nor restarts the count.
  rulings: [F2]
  <<: *alone
  steps:
    - override_absences: {country: Avalon, absences: 5}
    - event: {attendance: false}
    - {confirm_lapse: {country: Avalon}, refused: not_lapsed}
    - event: {present: {Avalon: 1}}
    - confirm_lapse: {country: Avalon}
    - expect: {lapsed: [Avalon]}
- case: absence-03
  about: A country stands until the Marshall confirms its lapse, and a good turnout before then saves it.
  rulings: [F2]
  <<: *alone
  steps:
    - override_absences: {country: Avalon, absences: 5}
    - event: {present: {Avalon: 0}}
    - expect: {lapsed: [], owner: {A1: Avalon}}
    - event: {present: {Avalon: 2}}
    - {confirm_lapse: {country: Avalon}, refused: not_lapsed}
- case: absence-04
  about: A lapsed country's mine stays in the ground for the next to search there.
  rulings: [F3, M7]
  map: h h h
  countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1]}}
  hexes: {B1: {mine: 3000, structure: fort}}
  steps:
    - &thin {override_absences: {country: Avalon, absences: 6}}
    - confirm_lapse: {country: Avalon}
    - search: {by: Borea, at: B1}
    - event: {}
    - expect: {owner: {B1: Borea}, mine: {B1: 3000}, structure: {B1: null}}
- case: absence-05
  about: A lapse ends the country's war and takes its battle off the list of battles.
  rulings: [F3]
  map: h h h
  countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1]}}
  steps:
    - declare_war: {by: Borea, at: B1}
    - lock: {}
    - *thin
    - confirm_lapse: {country: Avalon}
    - expect: {battles: {}, at_war: [], wars: [], coffers: {Borea: 65000}}
    - event: {}
    - expect: {owner: {B1: null}}
- case: absence-06
  about: A lapsed country's search and half-built ship come to nothing, and it can be sent no money.
  rulings: [F3]
  map: h h ~ h
  countries: {Avalon: {land: [B1]}, Borea: {land: [D1]}}
  steps:
    - build: {by: Avalon, asset: frigate, at: C1}
    - event: {times: 2}
    - search: {by: Avalon, at: A1}
    - *thin
    - confirm_lapse: {country: Avalon}
    - {send_money: {by: Borea, to: Avalon, stones: 100}, refused: no_such_country}
    - event: {}
    - expect: {owner: {A1: null}, ship: {C1: null}, coffers: {Avalon: 0}}
- case: absence-07
  about: The buyer has its money back when the seller lapses.
  rulings: [F3, X6]
  map: h h h
  countries: {Avalon: {land: [A1], gained: [B1]}, Borea: {land: [C1]}}
  steps:
    - give_hex: {by: Avalon, to: Borea, at: B1, price: 9000}
    - *thin
    - confirm_lapse: {country: Avalon}
    - event: {}
    - expect: {owner: {B1: null}, coffers: {Borea: 75000}}
- case: absence-08
  about: A trapped country is freed when its besieger lapses.
  rulings: [F3, W9]
  map: h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {times: 2, results: {B1: Avalon}}
    - *thin
    - confirm_lapse: {country: Avalon}
    - settle: {}
    - expect: {trapped: [], coffers: {Borea: 5000}}
- case: absence-09
  about: A lapse calls off a sea battle, and the other ship keeps the hex.
  rulings: [F3, H3]
  map: h ~ ~ h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
  ships: {B1: Avalon caravel, C1: Borea frigate}
  steps:
    - sail: {by: Borea, ship: C1, to: B1}
    - lock: {}
    - *thin
    - confirm_lapse: {country: Avalon}
    - event: {}
    - expect: {ship: {B1: Borea frigate, C1: null}}
