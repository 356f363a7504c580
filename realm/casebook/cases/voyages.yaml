- case: voyage-01
  about: A ship keeps to the sea, and takes orders only from its owner.
  rulings: [H1]
  map: h ~ h ~
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}}
  ships: &caravel {B1: Avalon caravel}
  steps:
    - {sail: {by: Avalon, ship: B1, to: D1}, refused: no_route}
    - {sail: {by: Avalon, ship: B1, to: C1}, refused: no_route}
    - {sail: {by: Borea, ship: B1, to: D1}, refused: not_your_ship}
- case: voyage-02
  about: A ship under orders or on offer takes no other order or offer.
  rulings: [H1]
  <<: &sound {map: h ~ ~ ~ h h, countries: &shores {Avalon: {land: [A1]}, Borea: {land: [F1]}}, ships: *caravel}
  steps:
    - sail: {by: Avalon, ship: B1, to: C1}
    - {sail: {by: Avalon, ship: B1, to: D1}, refused: ship_busy}
    - {offer_ship: {by: Avalon, to: Borea, at: B1}, refused: ship_busy}
    - {search: {by: Avalon, at: E1, ship: B1, landing: D1}, refused: ship_busy}
    - withdraw: {by: Avalon, what: voyage}
    - offer_ship: {by: Avalon, to: Borea, at: B1}
    - {sail: {by: Avalon, ship: B1, to: D1}, refused: ship_busy}
- case: voyage-03
  about: A ship ordered after the deadline sails at the event after.
  rulings: [H1, T2]
  <<: *sound
  steps:
    - lock: {}
    - sail: {by: Avalon, ship: B1, to: D1}
    - event: {}
    - expect: {ship: {B1: Avalon caravel}}
    - lock: {}
    - expect: {ship: {D1: Avalon caravel}}
- case: voyage-04
  about: Twelve hexes with a party aboard are one leg, and a mountain on the shore is reached that day.
  rulings: [H2]
  map: h ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ m
  countries: &alone {Avalon: {land: [A1]}}
  ships: *caravel
  steps:
    - search: {by: Avalon, at: O1, ship: B1, landing: N1}
    - event: {}
    - expect: {owner: {O1: Avalon}, coffers: {Avalon: 65000}}
- case: voyage-05
  about: A party bound inland marches from the ship at the next event.
  rulings: [H2]
  map: h ~ ~ h h
  countries: *alone
  ships: *caravel
  steps:
    - search: {by: Avalon, at: E1, ship: B1, landing: C1}
    - event: {}
    - expect: {owner: {E1: null}, ship: {C1: Avalon caravel}}
    - event: {}
    - expect: {owner: {E1: Avalon}}
- case: voyage-06
  about: A Frigate holds twenty and a Man o' War thirty, and a ship that need not move still costs a leg.
  rulings: [H2]
  map: h ~ h ~ h
  countries: {Avalon: {land: [C1], coffers: 100000}}
  ships: {B1: Avalon frigate, D1: Avalon man_o_war}
  steps:
    - {search: {by: Avalon, at: A1, size: 21, ship: B1, landing: B1}, refused: over_capacity}
    - {search: {by: Avalon, at: E1, size: 31, ship: D1, landing: D1}, refused: over_capacity}
    - search: {by: Avalon, at: A1, size: 20, ship: B1, landing: B1}
    - expect: {coffers: {Avalon: 47500}}
    - withdraw: {by: Avalon, what: search}
    - search: {by: Avalon, at: E1, size: 30, ship: D1, landing: D1}
    - expect: {coffers: {Avalon: 22500}}
- case: voyage-07
  about: A Caravel caps its party's muster at ten, in the field and in the siege.
  rulings: [H2, W10]
  map: h ~ h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}}
  ships: *caravel
  steps:
    - declare_war: {by: Avalon, at: C1, ship: B1, landing: B1}
    - lock: {}
    - &eleven {muster: {at: C1, attackers: [6, 5]}, refused: over_capacity}
    - muster: {at: C1, attackers: [6, 4], defenders: [12, 0]}
    - event: {results: {C1: Avalon}}
    - lock: {}
    - *eleven
- case: voyage-08
  about: Against a rival, a landing party counts its sea hexes too.
  rulings: [H2, S5]
  map: h ~ ~ ~ h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [G1]}}
  ships: *caravel
  steps:
    - search: {by: Avalon, at: E1, ship: B1, landing: D1}
    - search: {by: Borea, at: E1}
    - event: {}
    - expect: {owner: {E1: Borea}, coffers: {Avalon: 65000}}
- case: voyage-09
  about: An attacker presses on by sea from the shore that it has taken.
  rulings: [H2, W6]
  map: h ~ h ~ h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [F1, E1, C1]}}
  ships: {B1: Avalon caravel, D1: Avalon frigate}
  steps:
    - declare_war: {by: Avalon, at: C1, ship: B1, landing: B1}
    - event: {results: {C1: Avalon}}
    - press_on: {by: Avalon, at: E1, ship: D1, landing: D1}
    - event: {results: {E1: Avalon}}
    - expect: {owner: {E1: Avalon}, coffers: {Avalon: 47500}}
- case: voyage-10
  about: A ship passes its own country's ship, but is not sent to stop on it.
  rulings: [H3]
  <<: *sound
  ships: {B1: Avalon caravel, C1: Avalon frigate}
  steps:
    - {sail: {by: Avalon, ship: B1, to: C1}, refused: hex_occupied}
    - sail: {by: Avalon, ship: B1, to: D1}
    - event: {}
    - expect: {ship: {C1: Avalon frigate, D1: Avalon caravel}}
- case: voyage-11
  about: Ships move in the order declared, and the later stops at the last free hex of its way.
  rulings: [H3]
  map: h ~ ~ ~ ~ ~
  countries: *alone
  ships: {B1: Avalon caravel, F1: Avalon frigate}
  steps:
    - sail: {by: Avalon, ship: F1, to: D1}
    - sail: {by: Avalon, ship: B1, to: D1}
    - event: {}
    - expect: {ship: {C1: Avalon caravel, D1: Avalon frigate}}
- case: voyage-12
  about: A ship that was ordered first is gone before its pursuer comes.
  rulings: [H3]
  <<: &blockade {map: h ~ ~ ~ ~ h, countries: *shores, ships: {B1: Avalon caravel, C1: Borea frigate}}
  steps:
    - sail: {by: Borea, ship: C1, to: E1}
    - sail: {by: Avalon, ship: B1, to: C1}
    - event: {}
    - expect: {ship: {C1: Avalon caravel, E1: Borea frigate}}
- case: voyage-13
  about: A ship that was ordered second is caught, and both voyages end.
  rulings: [H3, H4]
  <<: *blockade
  steps:
    - sail: {by: Avalon, ship: B1, to: D1}
    - sail: {by: Borea, ship: C1, to: E1}
    - event: {results: {C1: Borea}}
    - event: {}
    - expect: {ship: {B1: Borea caravel, C1: Borea frigate, D1: null, E1: null}}
- case: voyage-14
  about: A third ship stops short of a battle, and the party aboard sails on at the next event, free.
  rulings: [H3, H4]
  map: h h ~ ~ ~ ~ h h
  countries: {Avalon: {land: [B1]}, Borea: {land: [H1]}, Cymru: {land: [A1]}}
  ships: {C1: Avalon caravel, E1: Borea frigate, F1: Cymru frigate}
  steps:
    - sail: {by: Cymru, ship: F1, to: E1}
    - search: {by: Avalon, at: G1, ship: C1, landing: F1}
    - lock: {}
    - expect: {battles: {E1: sea}, ship: {D1: Avalon caravel}}
    - event: {results: {E1: {winner: null, sunk: [Borea, Cymru]}}}
    - event: {}
    - expect: {owner: {G1: Avalon}, ship: {F1: Avalon caravel}, coffers: {Avalon: 65000}}
- case: voyage-15
  about: A ship whose twelfth hex holds a friend stops one short, and goes on at the next event.
  rulings: [H3, H1]
  map: h ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
  countries: *alone
  ships: {B1: Avalon caravel, N1: Avalon frigate}
  steps:
    - sail: {by: Avalon, ship: B1, to: O1}
    - event: {}
    - expect: {ship: {M1: Avalon caravel}}
    - event: {}
    - expect: {ship: {O1: Avalon caravel}}
- case: sea-01
  about: The winner chooses the adjoining hex for its prize.
  rulings: [H4]
  <<: *blockade
  steps:
    - &engage {sail: {by: Avalon, ship: B1, to: C1}}
    - event: {results: {C1: {winner: Avalon, prize_at: D1}}}
    - expect: {ship: {B1: null, C1: Avalon caravel, D1: Avalon frigate}, wars: []}
- case: sea-02
  about: A winner that sinks the other ship takes no prize.
  rulings: [H4]
  <<: *blockade
  steps:
    - *engage
    - event: {results: {C1: {winner: Avalon, sunk: [Borea]}}}
    - expect: {ship: {B1: null, C1: Avalon caravel, D1: null}}
- case: sea-03
  about: A winner whose own ship sank takes the loser's where it lies.
  rulings: [H4]
  <<: *blockade
  steps:
    - *engage
    - {event: {results: {C1: {winner: Avalon, sunk: [Avalon, Borea]}}}, refused: bad_result}
    - {event: {results: {C1: {winner: null}}}, refused: bad_result}
    - event: {results: {C1: {winner: Avalon, sunk: [Avalon]}}}
    - expect: {ship: {B1: null, C1: Avalon frigate, D1: null}}
- case: sea-04
  about: With no adjoining hex vacant, the prize takes the nearest.
  rulings: [H4]
  map: h ~ ~ ~ ~ h
  countries: *shores
  ships: {B1: Borea frigate, C1: Avalon man_o_war, D1: Avalon caravel}
  steps:
    - sail: {by: Avalon, ship: D1, to: B1}
    - event: {results: {B1: Avalon}}
    - expect: {ship: {B1: Avalon caravel, D1: Avalon frigate}}
- case: sea-05
  about: A party whose ship won sails on at the next event, free.
  rulings: [H4]
  <<: &guarded {map: h ~ ~ ~ h h, countries: *shores, ships: {B1: Avalon caravel, C1: Borea frigate}}
  steps:
    - &embark {search: {by: Avalon, at: E1, ship: B1, landing: D1}}
    - event: {results: {C1: Avalon}}
    - expect: {owner: {E1: null}}
    - event: {}
    - expect: {owner: {E1: Avalon}, ship: {D1: Avalon caravel}, coffers: {Avalon: 65000}}
- case: sea-06
  about: A beaten ship's search ends, unrefunded, and frees the Land Event.
  rulings: [H4]
  <<: *guarded
  map: h ~ ~ ~ h h h
  countries: {Avalon: {land: [A1], gained: [G1]}, Borea: {land: [F1]}}
  steps:
    - *embark
    - event: {results: {C1: Borea}}
    - expect: {coffers: {Avalon: 65000}, ship: {B1: Borea caravel}}
    - declare_war: {by: Avalon, at: F1}
- case: sea-07
  about: An invasion beaten at sea has stopped attacking.
  rulings: [H4, V4]
  <<: *guarded
  countries: {Avalon: {land: [A1]}, Borea: {land: [F1, E1]}}
  steps:
    - declare_war: {by: Avalon, at: E1, ship: B1, landing: D1}
    - lock: {}
    - expect: {battles: {C1: sea}, at_war: []}
    - event: {results: {C1: Borea}}
    - expect: {wars: [], coffers: {Avalon: 60000}}
- case: sea-08
  about: Each ship's capacity caps its muster at sea.
  rulings: [H2]
  <<: *blockade
  steps:
    - *engage
    - lock: {}
    - {muster: {at: C1, attackers: [11, 0], defenders: [5, 0]}, refused: over_capacity}
    - {muster: {at: C1, attackers: [10, 0], defenders: [21, 0]}, refused: over_capacity}
    - muster: {at: C1, attackers: [10, 0], defenders: [20, 0]}
- case: sea-09
  about: A party that wins but loses its ship sails on in the prize.
  rulings: [H4]
  <<: *guarded
  steps:
    - *embark
    - event: {results: {C1: {winner: Avalon, sunk: [Avalon]}}}
    - event: {}
    - expect: {owner: {E1: Avalon}, ship: {D1: Avalon frigate}}
- case: sea-10
  about: A ship attacked at its landing, on the day it arrives, lands nobody that day.
  rulings: [H3, T3]
  map: |
    h ~ ~ h
    ~ ~ ~ ~
    h ~ ~ ~
  countries: {Avalon: {land: [A1]}, Borea: {land: [A3]}}
  ships: {B1: Avalon caravel, C2: Borea frigate}
  steps:
    - search: {by: Avalon, at: D1, ship: B1, landing: C1}
    - sail: {by: Borea, ship: C2, to: C1}
    - event: {results: {C1: Avalon}}
    - expect: {owner: {D1: null}}
    - event: {}
    - expect: {owner: {D1: Avalon}}
- case: sea-11
  about: A prize that is sent to a hex that does not adjoin takes the first that does.
  rulings: [H4]
  <<: *blockade
  steps:
    - *engage
    - event: {results: {C1: {winner: Avalon, prize_at: E1}}}
    - expect: {ship: {B1: Avalon frigate, E1: null}}
