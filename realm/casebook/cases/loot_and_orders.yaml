- case: loot-01
  about: A later counterattack cannot board a ship that may be lost today, so its fee always falls with the Treasury.
  rulings: [W8, H1]
  map: &coast |
    h h h h
    ~ ~ ~ ~
  countries: &two_fronts {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}, Cymru: {land: [D1]}}
  ships: &fleets {C2: Borea caravel, D2: Cymru caravel}
  steps:
    - declare_war: {by: Cymru, at: C1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon, C1: Cymru}}
    - cease: {by: Avalon}
    - sail: {by: Cymru, ship: D2, to: C2}
    - lock: {}
    - {counterattack: {by: Borea, at: B1, ship: C2}, refused: ship_busy}
    - counterattack: {by: Borea, at: B1}
    - event: {results: {C1: Cymru, C2: Cymru}}
    - expect: {coffers: {Borea: 0, Cymru: 140000}}
- case: loot-02
  about: The fee and the fare of a later counterattack by ship both fall with the Treasury.
  rulings: [W8, H2]
  map: *coast
  countries: *two_fronts
  ships: *fleets
  steps:
    - declare_war: {by: Cymru, at: C1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon, C1: Cymru}}
    - cease: {by: Avalon}
    - lock: {}
    - counterattack: {by: Borea, at: B1, ship: C2}
    - expect: {coffers: {Borea: 67500}}
    - event: {results: {C1: Cymru}}
    - expect: {coffers: {Borea: 0, Cymru: 140000}}
- case: standing-order-01
  about: A standing order needs a ship for a hex overseas, and goes on foot wherever it can.
  rulings: [W6, H2]
  map: &strait |
    h h ~ h h h
    ~ ~ ~ ~ ~ ~
  countries: &overseas {Avalon: {land: [A1]}, Borea: {land: [F1, E1, D1, B1]}}
  ships: &in_port {A2: Avalon caravel}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - {standing_order: {by: Avalon, targets: [D1, E1]}, refused: no_route}
    - standing_order: {by: Avalon, targets: [D1, E1], ship: A2}
    - event: {results: {B1: Avalon}}
    - expect: {coffers: {Avalon: 52500}}
    - event: {results: {D1: Avalon}}
    - expect: {coffers: {Avalon: 45000}}
    - event: {results: {E1: Avalon}}
    - expect: {owner: {D1: Avalon, E1: Avalon}}
- case: standing-order-02
  about: A standing order passes over a hex that cannot be attacked yet, and comes back to it.
  rulings: [W6]
  map: h h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [E1, D1, C1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - standing_order: {by: Avalon, targets: [D1, C1]}
    - event: {results: {B1: Avalon}}
    - event: {results: {C1: Avalon}}
    - event: {results: {D1: Avalon}}
    - expect: {owner: {C1: Avalon, D1: Avalon}}
- case: standing-order-03
  about: If the choice is already open, an order that cannot be carried out at once is refused.
  rulings: [W6, T5]
  map: h h h h
  countries: {Avalon: {land: [A1], coffers: 12000}, Borea: {land: [D1, C1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - {standing_order: {by: Avalon, targets: [C1]}, refused: insufficient_funds}
