- case: siege-01
  about: Nobody presses on before the siege, and the mine passes with the hex.
  rulings: [W5, W4]
  <<: &tower
    map: h h h h
    countries: &foes {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}}
    hexes: {B1: {structure: tower, mine: 2500}}
  steps:
    - &declare {declare_war: {by: Avalon, at: B1}}
    - &win {event: {results: {B1: Avalon}}}
    - {press_on: {by: Avalon, at: C1}, refused: not_your_move}
    - {event: {results: {B1: {bouts: [Avalon]}}}, refused: bad_result}
    - *win
    - expect: {owner: {B1: Avalon}, mine: {B1: 2500}, structure: {B1: tower}}
- case: siege-02
  about: A settlement forces no siege.
  rulings: [W5]
  map: h h h h
  countries: *foes
  hexes: {B1: {settlement: city}}
  steps:
    - *declare
    - *win
    - expect: {owner: {B1: Avalon}, settlement: {B1: city}}
- case: siege-03
  about: A hex whose structure vanishes before its siege falls without a fight when the event ends.
  rulings: [W5, M4]
  <<: *tower
  steps:
    - *declare
    - *win
    - refuse_upkeep: {by: Borea, at: B1}
    - settle: {}
    - lock: {}
    - expect: {battles: {}, owner: {B1: Borea}}
    - event: {}
    - expect: {owner: {B1: Avalon}}
    - press_on: {by: Avalon, at: C1}
- case: siege-04
  about: A structure that vanishes after the deadline takes its siege off the list of battles.
  rulings: [W5]
  <<: *tower
  steps:
    - *declare
    - *win
    - refuse_upkeep: {by: Borea, at: B1}
    - lock: {}
    - settle: {}
    - event: {}
    - expect: {owner: {B1: Avalon}, structure: {B1: null}}
- case: siege-05
  about: A counterattack must besiege too, free, and losing that siege ends the war.
  rulings: [W7, W5]
  <<: *tower
  steps:
    - *declare
    - &storm {event: {times: 2, results: {B1: Avalon}}}
    - cease: {by: Avalon}
    - counterattack: {by: Borea, at: B1}
    - event: {results: {B1: Borea}}
    - lock: {}
    - expect: {battles: {B1: siege}, owner: {B1: Avalon}}
    - *win
    - expect: {owner: {B1: Avalon}, wars: [], coffers: {Borea: 72500}}
- case: siege-06
  about: A Tower adds no defenders.
  rulings: [W10]
  <<: *tower
  steps:
    - *declare
    - *win
    - lock: {}
    - {muster: {at: B1, attackers: [5, 0], defenders: [3, 3]}, refused: over_strength}
    - muster: {at: B1, attackers: [5, 0], defenders: [3, 2]}
- case: siege-07
  about: A Castle adds seven even to defenders who outnumber the attackers, and none in a reverse siege.
  rulings: [W10, W9]
  <<: &capitol {map: h h h, countries: {Avalon: {land: [A1]}, Borea: {land: [B1, C1]}}}
  steps:
    - *declare
    - *win
    - lock: {}
    - {muster: {at: B1, attackers: [3, 0], defenders: [9, 8]}, refused: over_strength}
    - muster: {at: B1, attackers: [3, 0], defenders: [9, 7]}
    - *win
    - lock: {}
    - expect: {attacking: {B1: Borea}}
    - {muster: {at: B1, attackers: [4, 5], defenders: [3, 0]}, refused: over_strength}
    - {muster: {at: B1, attackers: [4, 4], defenders: [3, 6]}, refused: over_strength}
    - muster: {at: B1, attackers: [4, 4], defenders: [3, 5]}
- case: siege-08
  about: The coffers do not fall with the field battle, and a siege beaten off saves them.
  rulings: [W8]
  <<: *capitol
  steps:
    - *declare
    - *win
    - expect: {coffers: {Borea: 75000}, trapped: []}
    - event: {results: {B1: Borea}}
    - expect: {coffers: {Avalon: 65000, Borea: 75000}, wars: []}
- case: siege-09
  about: A Castle that is not the Treasury yields no coffers.
  rulings: [W8]
  <<: *tower
  hexes: {B1: {structure: castle}}
  steps:
    - *declare
    - *storm
    - expect: {owner: {B1: Avalon}, coffers: {Avalon: 65000, Borea: 75000}}
- case: siege-10
  about: A Treasury that vanishes before its siege has sent the coffers home.
  rulings: [W8, W5, M4]
  map: h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1], treasury: B1}}
  hexes: {B1: {structure: castle}}
  steps:
    - *declare
    - *win
    - refuse_upkeep: {by: Borea, at: B1}
    - settle: {}
    - event: {}
    - expect: {owner: {B1: Avalon}, coffers: {Avalon: 70000, Borea: 85000}}
- case: trap-01
  about: The besieger takes no more hexes, and the trapped country may still build.
  rulings: [W9]
  <<: *capitol
  steps:
    - *declare
    - *storm
    - {press_on: {by: Avalon, at: C1}, refused: not_your_move}
    - send_money: {by: Avalon, to: Borea, stones: 6250}
    - build: {by: Borea, asset: village, at: C1}
    - *storm
    - expect: {settlement: {C1: village}, trapped: [Borea], coffers: {Avalon: 133750}}
- case: trap-02
  about: A trapped country's ships and mines earn nothing either, and a lost reverse siege costs no coffers.
  rulings: [W9]
  map: h h h ~
  countries: {Avalon: {land: [A1]}, Borea: {land: [B1, C1]}}
  hexes: {C1: {mine: 2500}}
  ships: {D1: Borea caravel}
  steps:
    - *declare
    - *storm
    - send_money: {by: Avalon, to: Borea, stones: 6000}
    - *win
    - settle: {}
    - expect: {coffers: {Borea: 1000}}
- case: trap-03
  about: A country that breaks out may counterattack for the hexes that it lost.
  rulings: [W9, W7]
  map: h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1, D1], treasury: D1}}
  steps:
    - *declare
    - *win
    - press_on: {by: Avalon, at: C1}
    - event: {times: 2, results: {C1: Avalon}}
    - {counterattack: {by: Borea, at: B1}, refused: not_your_move}
    - event: {results: {C1: Borea}}
    - expect: {trapped: [], at_war: [Avalon, Borea]}
    - counterattack: {by: Borea, at: B1}
    - event: {results: {B1: Borea}}
    - expect: {owner: {B1: Borea}, wars: [], coffers: {Borea: 72500}}
- case: trap-04
  about: A trapped country's own attack stops, and its victim may counterattack.
  rulings: [W9]
  map: h h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}, Cymru: {land: [E1, D1, C1]}}
  steps:
    - declare_war: {by: Borea, at: C1}
    - *declare
    - event: {results: {B1: Avalon, C1: Borea}}
    - press_on: {by: Borea, at: D1}
    - event: {results: {B1: Avalon, D1: Borea}}
    - expect: {trapped: [Borea], owner: {D1: Borea}}
    - {press_on: {by: Borea, at: E1}, refused: not_your_move}
    - counterattack: {by: Cymru, at: D1}
- case: trap-05
  about: Peace frees a trapped country, and the coffers stay lost.
  rulings: [W11, W9]
  <<: *capitol
  steps:
    - *declare
    - *storm
    - make_peace: {between: [Borea, Avalon]}
    - lock: {}
    - expect: {trapped: [], battles: {}, coffers: {Avalon: 140000, Borea: 0}}
- case: trap-06
  about: A besieger that does not show forfeits the reverse siege.
  rulings: [W4, W9]
  <<: *capitol
  steps:
    - *declare
    - *storm
    - event: {results: {B1: {absent: [Avalon, Borea]}}}
    - expect: {trapped: [Borea]}
    - event: {results: {B1: {absent: [Avalon]}}}
    - expect: {trapped: [], wars: []}
- case: trap-07
  about: A trapped country cannot counterattack another invader.
  rulings: [W9]
  map: h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [B1, C1]}, Cymru: {land: [D1]}}
  steps:
    - *declare
    - declare_war: {by: Cymru, at: C1}
    - event: {results: {B1: Avalon, C1: Cymru}}
    - *win
    - {counterattack: {by: Borea, at: C1}, refused: not_your_move}
- case: trap-08
  about: A lost hex that the Marshall has made the attacker's Capitol cannot be won back.
  rulings: [W7, W9]
  <<: *tower
  hexes: {B1: {structure: castle}}
  steps:
    - *declare
    - *storm
    - override_seats: {country: Avalon, capitol: B1, treasury: A1}
    - cease: {by: Avalon}
    - expect: {wars: [], capitol: {Avalon: B1}}
