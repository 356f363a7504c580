- case: interrupted-01
  about: Stopping on the first march ends the war, and the declaration is not refunded.
  rulings: [W1, W6]
  map: &strip h h h h h
  countries: &foes {Avalon: {land: [A1]}, Borea: {land: [E1, D1, C1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - {cease: {by: Borea}, refused: not_your_move}
    - cease: {by: Avalon}
    - expect: {wars: [], coffers: {Avalon: 65000}}
- case: interrupted-02
  about: Stopping before a march's deadline refunds the step, and passes the choice to the defender.
  rulings: [W6, T5]
  map: *strip
  countries: *foes
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - press_on: {by: Avalon, at: C1}
    - cease: {by: Avalon}
    - expect: {coffers: {Avalon: 65000}}
    - {press_on: {by: Avalon, at: C1}, refused: not_your_move}
    - counterattack: {by: Borea, at: B1}
    - cease: {by: Borea}
    - expect: {wars: [], coffers: {Borea: 75000}, owner: {B1: Avalon}}
- case: interrupted-03
  about: Stopping after a march's deadline refunds nothing.
  rulings: [W6, T5]
  map: &far h h m m m h h
  countries: &apart {Avalon: {land: [A1]}, Borea: {land: [G1, F1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - press_on: {by: Avalon, at: F1}
    - event: {}
    - cease: {by: Avalon}
    - expect: {coffers: {Avalon: 57500}, wars: [Avalon on Borea]}
    - counterattack: {by: Borea, at: B1}
- case: interrupted-04
  about: An attacker that stops before its siege leaves the hex with the defender.
  rulings: [W5, W6]
  map: *strip
  countries: *foes
  hexes: {B1: {structure: fort}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - lock: {}
    - expect: {battles: {B1: siege}}
    - cease: {by: Avalon}
    - expect: {battles: {}, wars: [], owner: {B1: Borea}, structure: {B1: fort}}
- case: interrupted-05
  about: An attacker that stops frees the trapped defender, and keeps the coffers that it took.
  rulings: [W6, W9]
  map: h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - press_on: {by: Avalon, at: C1}
    - event: {results: {C1: Avalon}}
    - event: {results: {C1: Avalon}}
    - {cease: {by: Borea}, refused: not_your_move}
    - cease: {by: Avalon}
    - expect: {trapped: [], wars: [Avalon on Borea], coffers: {Avalon: 132500, Borea: 0}}
    - override_coffers: {country: Borea, stones: 2500}
    - counterattack: {by: Borea, at: B1}
- case: interrupted-06
  about: When an attack stops at the end of an event, the defender's choice lasts until the second deadline.
  rulings: [W7, W9]
  map: h h h h h
  countries: &three
    {Cymru: {land: [A1]}, Avalon: {land: [B1]}, Borea: {land: [E1, D1, C1]}}
  steps:
    - declare_war: {by: Avalon, at: C1}
    - declare_war: {by: Cymru, at: B1}
    - event: {results: {B1: Cymru, C1: Avalon}}
    - press_on: {by: Avalon, at: D1}
    - event: {results: {B1: Cymru, D1: Avalon}}
    - expect: {trapped: [Avalon], owner: {D1: Avalon}}
    - {press_on: {by: Avalon, at: E1}, refused: not_your_move}
    - event: {results: {B1: Cymru}}
    - expect: {wars: [Avalon on Borea, Cymru on Avalon]}
    - lock: {}
    - expect: {wars: [Cymru on Avalon]}
- case: interrupted-07
  about: The war ends when a third country takes the only hex that the defender could win back.
  rulings: [W7]
  map: &square |
    h h h
    h h h
  countries: &corners {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}, Cymru: {land: [B2]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - cease: {by: Avalon}
    - declare_war: {by: Cymru, at: B1}
    - event: {results: {B1: Cymru}}
    - expect: {wars: [Cymru on Avalon], owner: {B1: Cymru}}
    - {counterattack: {by: Borea, at: B1}, refused: not_your_move}
- case: interrupted-08
  about: An attacker fights on after a third country takes its gains, and its defeat ends the war.
  rulings: [W6, W7]
  map: *square
  countries: *corners
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - press_on: {by: Avalon, at: C1}
    - declare_war: {by: Cymru, at: B1}
    - event: {results: {B1: Cymru, C1: Avalon}}
    - expect: {wars: [Avalon on Borea, Cymru on Avalon]}
    - cease: {by: Cymru}
    - event: {results: {C1: Borea}}
    - expect: {wars: [Cymru on Avalon]}
- case: interrupted-09
  about: A moving Treasury is sacked in the Castle that it set out from, and the move is cancelled.
  rulings: [W8, X5]
  map: &long h h h h h h h
  countries: &hoard {Avalon: {land: [A1]}, Borea: {land: [G1, F1, E1, D1, C1, B1], treasury: B1}}
  hexes: &vault {F1: {structure: castle}}
  steps:
    - move_treasury: {by: Borea, to: F1}
    - event: {}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - event: {results: {B1: Avalon}}
    - expect:
        coffers: {Avalon: 140000, Borea: 0}
        treasury: {Borea: G1}
        told: {Borea: can no longer move from B1 to F1}
    - make_peace: {between: [Avalon, Borea]}
    - event: {times: 4}
    - expect: {treasury: {Borea: G1}}
- case: interrupted-10
  about: A moving Treasury whose old Castle vanishes goes to the Capitol with all its coffers.
  rulings: [M4, X5]
  map: *long
  countries: *hoard
  hexes: *vault
  steps:
    - move_treasury: {by: Borea, to: F1}
    - event: {}
    - override_hex: {at: B1, owner: Borea}
    - expect: {coffers: {Borea: 75000}, treasury: {Borea: G1}}
    - event: {times: 4}
    - expect: {treasury: {Borea: G1}}
- case: interrupted-11
  about: A country founded on an unfound mine has the mine, fights no monsters and wins no ruins.
  rulings: [F1, S3]
  map: |
    h h h h h
    h h h h h
    h h h h h
  contents: {B2: {monsters: true, mine: 2500, ruins: 4000}}
  house_charts: true
  steps:
    - found: {country: Avalon, land: [C2, C1, C3, B1, B2, B3, D1, D2, D3, A2, A3, E2, E3]}
    - expect:
        mine: {B2: 2500, C1: null, C2: null, C3: null, B1: null, B3: null, D1: null, D2: null}
        prizes: {Avalon: 0}
        coffers: {Avalon: 75000}
    - lock: {}
    - expect: {battles: {}}
- case: interrupted-12
  about: A besieger that is itself trapped lets its own prisoner go, and keeps what it took.
  rulings: [W9]
  map: h h h
  countries: {Cymru: {land: [A1]}, Avalon: {land: [B1]}, Borea: {land: [C1]}}
  steps:
    - declare_war: {by: Avalon, at: C1}
    - event: {results: {C1: Avalon}}
    - declare_war: {by: Cymru, at: B1}
    - event: {results: {B1: Cymru, C1: Avalon}}
    - expect: {trapped: [Borea], coffers: {Avalon: 140000}}
    - event: {results: {B1: Cymru, C1: Avalon}}
    - expect:
        trapped: [Avalon]
        wars: [Cymru on Avalon]
        coffers: {Avalon: 0, Borea: 0, Cymru: 205000}
- case: interrupted-13
  about: A war party gives up when its ship cannot move at two deadlines in a row.
  rulings: [V4, H3]
  map: &channel h ~ ~ ~ ~ h h
  countries: &shores {Avalon: {land: [A1]}, Borea: {land: [G1, F1]}}
  ships: &fleet {B1: Avalon caravel, D1: Avalon frigate}
  steps:
    - sail: {by: Avalon, ship: D1, to: E1}
    - declare_war: {by: Avalon, at: F1, ship: B1}
    - event: {}
    - expect: {ship: {D1: Avalon caravel}}
    - event: {}
    - expect: {wars: [Avalon on Borea]}
    - lock: {}
    - expect: {wars: [], ship: {D1: Avalon caravel}, coffers: {Avalon: 60000}}
- case: interrupted-14
  about: A war party whose ship has been stopped short twice still lands if it moved the first time.
  rulings: [V4, H3, H4]
  map: *channel
  countries: *shores
  ships: *fleet
  steps:
    - sail: {by: Avalon, ship: D1, to: E1}
    - declare_war: {by: Avalon, at: F1, ship: B1}
    - event: {times: 2}
    - override_ship: {at: E1}
    - lock: {}
    - expect: {battles: {F1: field}, coffers: {Avalon: 60000}}
- case: interrupted-15
  about: A step that is withdrawn before its deadline reopens the choice, and one withdrawn later stops the attack.
  rulings: [V4, T5]
  map: *far
  countries: *apart
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - press_on: {by: Avalon, at: F1}
    - withdraw: {by: Avalon, what: war}
    - expect: {coffers: {Avalon: 65000}}
    - press_on: {by: Avalon, at: F1}
    - lock: {}
    - withdraw: {by: Avalon, what: war}
    - expect: {coffers: {Avalon: 57500}}
    - {press_on: {by: Avalon, at: F1}, refused: not_your_move}
    - counterattack: {by: Borea, at: B1}
    - withdraw: {by: Borea, what: war}
    - expect: {coffers: {Borea: 75000}, wars: [Avalon on Borea]}
- case: interrupted-16
  about: When the attacker is beaten at sea, the defender's choice lasts until the second deadline.
  rulings: [W7, V4]
  map: h h ~ ~ ~ h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [G1, F1, B1]}}
  ships: {C1: Avalon caravel, E1: Borea frigate}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - press_on: {by: Avalon, at: F1, ship: C1}
    - event: {results: {E1: Borea}}
    - event: {}
    - expect: {wars: [Avalon on Borea]}
    - lock: {}
    - expect: {wars: []}
