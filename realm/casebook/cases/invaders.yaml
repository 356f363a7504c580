- case: invaders-01
  about: The older war takes the hex that a younger has declared on, and the younger names another, free.
  rulings: [W3]
  <<: &vice
    map: |
      h h h h
      ~ h h ~
    countries: {Avalon: {land: [A1]}, Borea: {land: [B2, B1, C1, C2]}, Cymru: {land: [D1]}}
  steps:
    - &declare {declare_war: {by: Avalon, at: B1}}
    - &take {event: {results: {B1: Avalon}}}
    - declare_war: {by: Cymru, at: C1}
    - &press {press_on: {by: Avalon, at: C1}}
    - {declare_war: {by: Cymru, at: C1}, refused: hex_contested}
    - declare_war: {by: Cymru, at: C2}
    - lock: {}
    - expect: {coffers: {Cymru: 65000}, attacking: {C1: Avalon, C2: Cymru}}
- case: invaders-02
  about: A displaced declaration that names no other hex ends at the deadline, its fee spent.
  rulings: [W3, W1]
  <<: *vice
  steps:
    - *declare
    - *take
    - declare_war: {by: Cymru, at: C1}
    - *press
    - lock: {}
    - expect: {wars: [Avalon on Borea], coffers: {Cymru: 65000}}
- case: invaders-03
  about: A younger war displaced in pressing on is refunded that step, and chooses again.
  rulings: [W3]
  <<: *vice
  steps:
    - *declare
    - &second {declare_war: {by: Cymru, at: C2}}
    - &both {event: {results: {B1: Avalon, C2: Cymru}}}
    - press_on: {by: Cymru, at: C1}
    - *press
    - expect: {coffers: {Avalon: 57500, Cymru: 65000}}
    - {press_on: {by: Cymru, at: C1}, refused: hex_contested}
    - press_on: {by: Cymru, at: B2}
    - lock: {}
    - expect: {coffers: {Cymru: 57500}, attacking: {C1: Avalon, B2: Cymru}}
- case: invaders-04
  about: The older war cannot take a hex that a younger is already besieging.
  rulings: [W3]
  <<: *vice
  hexes: {C1: {structure: tower}}
  steps:
    - *declare
    - declare_war: {by: Cymru, at: C1}
    - event: {results: {B1: Avalon, C1: Cymru}}
    - {press_on: {by: Avalon, at: C1}, refused: hex_contested}
- case: invaders-05
  about: The older war cannot take a hex that a younger has been marching on since a deadline.
  rulings: [W3]
  map: h h h m m h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}, Cymru: {land: [F1]}}
  steps:
    - *declare
    - declare_war: {by: Cymru, at: C1}
    - *take
    - {press_on: {by: Avalon, at: C1}, refused: hex_contested}
- case: invaders-06
  about: A defender answers each invader in its own war.
  rulings: [W3, W7]
  <<: *vice
  steps:
    - *declare
    - *second
    - *both
    - cease: {by: Avalon}
    - cease: {by: Cymru}
    - counterattack: {by: Borea, at: C2}
    - counterattack: {by: Borea, at: B1}
    - event: {results: {B1: Avalon, C2: Borea}}
    - expect: {owner: {B1: Avalon, C2: Borea}, wars: [], coffers: {Borea: 70000}}
- case: invaders-07
  about: Peace with one invader leaves the other war running.
  rulings: [W11, W3]
  <<: *vice
  steps:
    - *declare
    - *second
    - lock: {}
    - make_peace: {between: [Avalon, Borea]}
    - expect: {at_war: [Borea, Cymru], battles: {C2: field}}
- case: invaders-08
  about: A lost hex that a third country has since taken cannot be counterattacked.
  rulings: [W7]
  <<: &thief
    map: |
      h h h h
      h ~ ~ ~
    countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}, Cymru: {land: [A2]}}
  steps:
    - *declare
    - *take
    - *press
    - declare_war: {by: Cymru, at: B1}
    - event: {results: {B1: Cymru, C1: Avalon}}
    - cease: {by: Avalon}
    - {counterattack: {by: Borea, at: B1}, refused: not_lost_hex}
    - counterattack: {by: Borea, at: C1}
    - event: {results: {C1: Borea}}
    - expect: {wars: [Cymru on Avalon]}
- case: invaders-09
  about: A counterattack in the older war displaces a younger declaration on that hex.
  rulings: [W3, W7]
  <<: *thief
  steps:
    - *declare
    - *take
    - cease: {by: Avalon}
    - declare_war: {by: Cymru, at: B1}
    - counterattack: {by: Borea, at: B1}
    - lock: {}
    - expect: {attacking: {B1: Borea}, wars: [Avalon on Borea]}
- case: invaders-10
  about: No second invader attacks a Capitol that is already trapped.
  rulings: [W3, W9]
  map: h h h
  countries: &row {Avalon: {land: [A1]}, Borea: {land: [B1]}, Cymru: {land: [C1]}}
  steps:
    - *declare
    - event: {times: 2, results: {B1: Avalon}}
    - {declare_war: {by: Cymru, at: B1}, refused: hex_contested}
- case: invaders-11
  about: Wars are settled oldest first, so loot won in the older is lost again in the younger.
  rulings: [T4, W8]
  map: h h h
  countries: *row
  steps:
    - declare_war: {by: Borea, at: C1}
    - *declare
    - event: {times: 2, results: {B1: Avalon, C1: Borea}}
    - expect: {coffers: {Avalon: 205000, Borea: 0, Cymru: 0}}
- case: invaders-12
  about: A country trapped in the older war takes nothing in the younger that day.
  rulings: [T4, W9]
  map: h h h
  countries: *row
  steps:
    - *declare
    - declare_war: {by: Borea, at: C1}
    - event: {times: 2, results: {B1: Avalon, C1: Borea}}
    - expect: {coffers: {Avalon: 130000, Borea: 0, Cymru: 75000}, trapped: [Borea]}
