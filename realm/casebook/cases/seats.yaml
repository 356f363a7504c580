- case: seat-01
  about: A Treasury stays behind if it is told to.
  rulings: [X4]
  <<: &castles
    map: h h h
    countries: {Avalon: {land: [A1, B1, C1]}}
    hexes: {B1: {structure: castle}, C1: {structure: castle}}
  steps:
    - move_capitol: {by: Avalon, to: B1, treasury_stays: true}
    - event: {}
    - expect: {capitol: {Avalon: B1}, treasury: {Avalon: A1}, settlement: {A1: null, B1: city}}
- case: seat-02
  about: A Treasury kept elsewhere does not follow the Capitol.
  rulings: [X4]
  <<: *castles
  countries: {Avalon: {land: [A1, B1, C1], treasury: C1}}
  steps:
    - move_capitol: {by: Avalon, to: B1}
    - event: {}
    - expect: {capitol: {Avalon: B1}, treasury: {Avalon: C1}}
- case: seat-03
  about: A settlement that is begun bars the Capitol, and a Capitol on its way bars a settlement.
  rulings: [X4]
  <<: *castles
  steps:
    - build: {by: Avalon, asset: village, at: C1}
    - {move_capitol: {by: Avalon, to: C1}, refused: slot_taken}
    - withdraw: {by: Avalon, what: build}
    - move_capitol: {by: Avalon, to: C1}
    - {build: {by: Avalon, asset: village, at: C1}, refused: slot_taken}
    - award: {country: Avalon, prize: village}
    - {place_prize: {by: Avalon, at: C1}, refused: slot_taken}
- case: seat-04
  about: Neither seat moves to a Fort or to another country's Castle.
  rulings: [X4, X5]
  map: h h h
  countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1]}}
  hexes: {B1: {structure: fort}}
  steps:
    - {move_capitol: {by: Avalon, to: B1}, refused: needs_castle}
    - {move_treasury: {by: Avalon, to: B1}, refused: needs_castle}
    - {move_treasury: {by: Avalon, to: C1}, refused: needs_castle}
- case: seat-05
  about: A Capitol crosses another country by passage, and waits while that is revoked.
  rulings: [X4, X5]
  map: h h h
  countries: {Avalon: {land: [A1], gained: [C1]}, Borea: {land: [B1]}}
  hexes: {C1: {structure: castle}}
  steps:
    - {move_capitol: {by: Avalon, to: C1}, refused: no_route}
    - &open {grant_passage: {by: Borea, to: Avalon, over: land}}
    - move_capitol: {by: Avalon, to: C1}
    - revoke_passage: {by: Borea, to: Avalon, over: land}
    - event: {}
    - *open
    - event: {}
    - expect: {capitol: {Avalon: A1}}
    - event: {}
    - expect: {capitol: {Avalon: C1}}
- case: seat-06
  about: A move does not advance at an event whose deadline passed during a war, though the war ends that day.
  rulings: [X5]
  <<: &raided
    map: h h h
    countries: {Avalon: {land: [A1]}, Borea: {land: [B1, C1]}}
    hexes: {C1: {structure: castle}}
  steps:
    - move_treasury: {by: Borea, to: C1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Borea}}
    - expect: {treasury: {Borea: B1}, at_war: []}
    - event: {}
    - expect: {treasury: {Borea: C1}}
- case: seat-07
  about: A Capitol on the move is still at home, and is sacked there.
  rulings: [X4, X5, W8]
  <<: *raided
  steps:
    - move_capitol: {by: Borea, to: C1}
    - declare_war: {by: Avalon, at: B1}
    - event: {times: 2, results: {B1: Avalon}}
    - expect: {capitol: {Borea: B1}, trapped: [Borea], coffers: {Borea: 0}}
- case: seat-08
  about: A Capitol that gets away before the first battle leaves a plain Castle to be taken.
  rulings: [X4, X5, W5]
  map: h m m h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1, E1]}}
  hexes: {E1: {structure: castle}}
  steps:
    - declare_war: {by: Avalon, at: D1}
    - move_capitol: {by: Borea, to: E1}
    - event: {}
    - event: {times: 2, results: {D1: Avalon}}
    - expect: {owner: {D1: Avalon}, settlement: {D1: null}, trapped: [], coffers: {Borea: 75000}}
- case: seat-09
  about: A move is cancelled when its Castle is captured.
  rulings: [X5]
  map: h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
  hexes: {B1: {structure: castle}}
  steps:
    - move_capitol: {by: Borea, to: B1}
    - declare_war: {by: Avalon, at: B1}
    - event: {times: 2, results: {B1: Avalon}}
    - make_peace: {between: [Avalon, Borea]}
    - search: {by: Borea, at: D1}
    - event: {}
    - expect: {capitol: {Borea: C1}}
- case: seat-10
  about: A move is cancelled when its Castle vanishes.
  rulings: [X5, M4]
  <<: *castles
  steps:
    - move_treasury: {by: Avalon, to: B1}
    - refuse_upkeep: {by: Avalon, at: B1}
    - settle: {}
    - move_treasury: {by: Avalon, to: C1}
    - event: {}
    - expect: {treasury: {Avalon: A1}}
    - event: {}
    - expect: {treasury: {Avalon: C1}}
- case: seat-11
  about: A move declared after the deadline starts at the event after, and the new Capitol cannot be refused upkeep.
  rulings: [X4, T2, M4]
  <<: *castles
  steps:
    - refuse_upkeep: {by: Avalon, at: B1}
    - lock: {}
    - move_capitol: {by: Avalon, to: B1}
    - event: {}
    - expect: {capitol: {Avalon: A1}}
    - event: {}
    - settle: {}
    - expect: {capitol: {Avalon: B1}, structure: {B1: castle}, coffers: {Avalon: 80000}}
- case: seat-12
  about: A blocked Treasury is rerouted round the hex that blocks it.
  rulings: [X5, V4]
  map: |
    h h h
    h h h
  countries: {Avalon: {land: [A1], gained: [C1]}, Borea: {land: [B1]}}
  hexes: {C1: {structure: castle}}
  steps:
    - *open
    - move_treasury: {by: Avalon, to: C1}
    - revoke_passage: {by: Borea, to: Avalon, over: land}
    - reroute: {by: Avalon}
    - event: {times: 3}
    - expect: {treasury: {Avalon: A1}}
    - event: {}
    - expect: {treasury: {Avalon: C1}}
- case: seat-13
  about: A Capitol takes the way with the fewest hexes, over the mountains and not round them.
  rulings: [X4]
  map: |
    h m m h
    h h h h
  countries: {Avalon: {land: [A1], gained: [D1]}}
  hexes: {D1: {structure: castle}}
  steps:
    - move_capitol: {by: Avalon, to: D1}
    - event: {times: 3}
    - expect: {capitol: {Avalon: D1}}
