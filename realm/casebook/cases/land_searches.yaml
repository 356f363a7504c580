- case: quest-01
  about: A party of one pays as much as a party of three, and a party of ten 22,500.
  rulings: [S1]
  map: h h ~ h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
  steps:
    - {search: {by: Avalon, at: B1, size: 0}, refused: bad_amount}
    - search: {by: Avalon, at: B1, size: 1}
    - search: {by: Borea, at: E1, size: 10}
    - expect: {coffers: {Avalon: 70000, Borea: 52500}}
- case: quest-02
  about: Nobody searches owned land, but Harchaon Hill itself can be searched.
  rulings: [S1]
  map: h H h
  countries: &pair {Avalon: {land: [A1]}, Borea: {land: [C1]}}
  steps:
    - {search: {by: Avalon, at: C1}, refused: hex_owned}
    - search: {by: Avalon, at: B1}
    - event: {}
    - expect: {owner: {B1: Avalon}}
- case: quest-03
  about: A leader's rest is judged for the event at which the party arrives.
  rulings: [S2]
  map: h h m m m
  countries: &alone {Avalon: {land: [A1]}}
  steps:
    - search: {by: Avalon, at: B1}
    - event: {}
    - {search: {by: Avalon, at: D1}, refused: leader_resting}
    - search: {by: Avalon, at: E1}
    - event: {times: 2}
    - expect: {owner: {E1: Avalon}}
- case: quest-04
  about: Rest follows the player, whichever character leads, and another player may lead at once.
  rulings: [S2]
  map: h h h
  countries: *alone
  people: {Wren: Avalon scout 5 as Avalon Ranger, Robin: Avalon ranger 3}
  steps:
    - search: {by: Avalon, at: B1}
    - event: {}
    - {search: {by: Avalon, at: C1, leader: Wren}, refused: leader_resting}
    - search: {by: Avalon, at: C1, leader: Robin}
- case: quest-05
  about: A qualified leader may stand in on the day, and it is the stand-in who rests.
  rulings: [S2]
  <<: &lair {map: h h h, countries: *alone, contents: {B1: {monsters: true}}}
  people: {Robin: Avalon ranger 3}
  steps:
    - search: {by: Avalon, at: B1}
    - lock: {}
    - {stand_in: {at: B1, country: Avalon, leader: Avalon Mage}, refused: leader_unqualified}
    - stand_in: {at: B1, country: Avalon, leader: Robin}
    - event: {results: {B1: Avalon}}
    - {search: {by: Avalon, at: C1, leader: Robin}, refused: leader_resting}
    - search: {by: Avalon, at: C1}
- case: quest-06
  about: With no leader on the day there is no search, and the fee is lost.
  rulings: [S2]
  <<: *lair
  steps:
    - search: {by: Avalon, at: B1}
    - lock: {}
    - stand_in: {at: B1, country: Avalon}
    - event: {}
    - expect: {owner: {B1: null}, coffers: {Avalon: 70000}}
- case: quest-07
  about: A resting leader cannot stand in, nor a Scout for a swift party.
  rulings: [S2, V2]
  map: h h h
  countries: *alone
  people: {Robin: Avalon ranger 3, Wren: Avalon scout 5}
  contents: {C1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: B1}
    - event: {}
    - search: {by: Avalon, at: C1, leader: Robin, swift: true}
    - lock: {}
    - {stand_in: {at: C1, country: Avalon, leader: Avalon Ranger}, refused: leader_resting}
    - {stand_in: {at: C1, country: Avalon, leader: Wren}, refused: not_swift}
- case: quest-08
  about: A hex is rolled when a party first reaches it, and keeps that roll when the charts change.
  rulings: [S3]
  map: h h
  countries: *alone
  people: {Robin: Avalon ranger 3}
  steps:
    - search: {by: Avalon, at: B1}
    - chart: {terrain: hills, monsters: Wolves}
    - event: {results: {B1: {winner: null}}}
    - chart: {terrain: hills}
    - search: {by: Avalon, at: B1, leader: Robin}
    - lock: {}
    - expect: {battles: {B1: search}}
- case: quest-09
  about: The Marshall may enter real dice instead.
  rulings: [S3]
  map: h h
  countries: *alone
  steps:
    - chart: {terrain: hills, monsters: Wolves, up_to: 1}
    - {enter_dice: {at: B1, finds: 0, monsters: 1}, refused: bad_roll}
    - enter_dice: {at: B1, finds: 1, monsters: 1}
    - search: {by: Avalon, at: B1}
    - lock: {}
    - expect: {battles: {B1: search}}
- case: quest-10
  about: Only a country whose leader escaped learns what it met.
  rulings: [S4, S3]
  map: h h h
  countries: *pair
  contents: {B1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: B1}
    - search: {by: Borea, at: B1}
    - event: {results: {B1: {winner: null, escaped: [Avalon], killed: [Borea]}}}
    - expect: {knows: {Avalon: [B1], Borea: []}}
- case: quest-11
  about: The right to invade the monsters is for that hex and the next event only.
  rulings: [S4]
  <<: *lair
  steps:
    - search: {by: Avalon, at: B1}
    - &escape {event: {results: {B1: {winner: null, escaped: [Avalon]}}}}
    - {invade_monsters: {by: Avalon, at: C1}, refused: no_escape}
    - lock: {}
    - {invade_monsters: {by: Avalon, at: B1}, refused: no_escape}
- case: quest-12
  about: The right to invade the monsters outlasts a war.
  rulings: [S4]
  map: h h h h
  countries: {Avalon: {land: [C1]}, Borea: {land: [D1]}}
  contents: {B1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: B1}
    - *escape
    - declare_war: {by: Borea, at: C1}
    - event: {results: {C1: Avalon}}
    - invade_monsters: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - expect: {owner: {B1: Avalon}, coffers: {Avalon: 62500}}
- case: quest-13
  about: The right to invade reserves nothing, and a nearer search takes the hex first.
  rulings: [S4, S5]
  map: h h h h
  countries: {Avalon: {land: [D1]}, Borea: {land: [A1]}}
  contents: {B1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: B1}
    - *escape
    - invade_monsters: {by: Avalon, at: B1}
    - search: {by: Borea, at: B1}
    - event: {results: {B1: Borea}}
    - expect: {owner: {B1: Borea}, coffers: {Avalon: 62500}}
- case: quest-14
  about: An invasion of monsters brings no more allies than surcoats, and its defeat opens no second.
  rulings: [S4, W10]
  <<: *lair
  steps:
    - search: {by: Avalon, at: B1}
    - *escape
    - invade_monsters: {by: Avalon, at: B1}
    - lock: {}
    - {muster: {at: B1, attackers: [5, 6]}, refused: over_strength}
    - muster: {at: B1, attackers: [5, 5]}
    - event: {results: {B1: null}}
    - {invade_monsters: {by: Avalon, at: B1}, refused: no_escape}
- case: quest-15
  about: Parties that tie fight with no monsters there, and both leaders rest.
  rulings: [S5]
  map: h h h h
  countries: *pair
  steps:
    - search: {by: Avalon, at: B1}
    - search: {by: Borea, at: B1}
    - event: {results: {B1: Avalon}}
    - expect: {owner: {B1: Avalon}}
    - {search: {by: Borea, at: D1}, refused: leader_resting}
- case: quest-16
  about: A party that concedes leaves the hex to its rival.
  rulings: [S5]
  map: h h h
  countries: *pair
  steps:
    - search: {by: Avalon, at: B1}
    - search: {by: Borea, at: B1}
    - lock: {}
    - withdraw: {by: Borea, what: search}
    - expect: {battles: {}}
    - event: {}
    - expect: {owner: {B1: Avalon}, coffers: {Borea: 70000}}
- case: quest-17
  about: Rivals are compared by the whole march, so one point left of seven loses to two.
  rulings: [S5]
  map: h m m h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [F1]}}
  steps:
    - search: {by: Avalon, at: D1}
    - event: {}
    - search: {by: Borea, at: D1}
    - event: {}
    - expect: {owner: {D1: Borea}}
- case: quest-18
  about: Of three parties, the two that tie fight and the third goes home.
  rulings: [S5]
  map: |
    h h h
    ~ h ~
    ~ h ~
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}, Cymru: {land: [B3]}}
  steps:
    - search: {by: Cymru, at: B1}
    - search: {by: Avalon, at: B1}
    - search: {by: Borea, at: B1}
    - {event: {results: {B1: Cymru}}, refused: bad_result}
    - event: {results: {B1: Borea}}
    - search: {by: Cymru, at: B2}
    - expect: {owner: {B1: Borea}, coffers: {Cymru: 65000}}
- case: quest-19
  about: A party far from its target goes home at the first deadline after the hex is taken.
  rulings: [S6]
  map: h m m m m m h
  countries: {Avalon: {land: [A1]}, Borea: {land: [G1]}}
  steps:
    - search: {by: Avalon, at: F1}
    - search: {by: Borea, at: F1}
    - event: {}
    - {search: {by: Avalon, at: B1}, refused: land_event_taken}
    - lock: {}
    - search: {by: Avalon, at: B1}
    - expect: {coffers: {Avalon: 65000}}
- case: quest-20
  about: A search due before the war's first battle goes ahead.
  rulings: [S7, W2]
  map: h m m h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
  steps:
    - declare_war: {by: Avalon, at: D1}
    - search: {by: Borea, at: E1}
    - event: {}
    - expect: {owner: {E1: Borea}, at_war: []}
- case: quest-21
  about: A search waits until all its country's wars have ended.
  rulings: [S7]
  map: |
    h h h h
    ~ h ~ ~
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}, Cymru: {land: [D1]}}
  steps:
    - search: {by: Borea, at: B2}
    - declare_war: {by: Avalon, at: B1}
    - declare_war: {by: Cymru, at: C1}
    - event: {results: {B1: Borea, C1: Cymru}}
    - event: {results: {C1: Borea}}
    - expect: {owner: {B2: null}, at_war: []}
    - event: {}
    - expect: {owner: {B2: Borea}, coffers: {Borea: 70000}}
- case: quest-22
  about: A search held up by a war does not stand in a rival's way.
  rulings: [S7, S6]
  map: h h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}, Cymru: {land: [E1]}}
  steps:
    - search: {by: Borea, at: C1}
    - search: {by: Cymru, at: C1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Borea}}
    - event: {}
    - expect: {owner: {C1: Cymru}, coffers: {Borea: 70000}}
- case: quest-23
  about: An invasion of monsters that a war held up is still the only one that the escape allows.
  rulings: [S4, S7]
  map: h h h h h
  countries: {Avalon: {land: [B1, C1]}, Borea: {land: [D1]}}
  contents: {A1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: A1}
    - event: {results: {A1: {winner: null, escaped: [Avalon]}}}
    - invade_monsters: {by: Avalon, at: A1}
    - declare_war: {by: Borea, at: C1}
    - event: {results: {C1: Borea}}
    - event: {}
    - event: {results: {A1: {winner: null}}}
    - {invade_monsters: {by: Avalon, at: A1}, refused: no_escape}
- case: quest-24
  about: A search musters no more than it paid for.
  rulings: [S1]
  <<: *lair
  steps:
    - search: {by: Avalon, at: B1, size: 4}
    - lock: {}
    - {muster: {at: B1, attackers: [5, 0]}, refused: over_strength}
    - muster: {at: B1, attackers: [1, 3]}
- case: quest-25
  about: A Ranger of rank 2 may lead once five more events have raised the rank.
  rulings: [S2, G1]
  map: h h
  countries: *alone
  people: {Robin: Avalon ranger 2}
  steps:
    - event: {times: 4}
    - {search: {by: Avalon, at: B1, leader: Robin}, refused: leader_unqualified}
    - event: {}
    - search: {by: Avalon, at: B1, leader: Robin}
- case: quest-26
  about: A war that ends at a deadline leaves the right to invade the monsters for the event after.
  rulings: [S4]
  map: h h h h
  countries: {Avalon: {land: [B1, C1]}, Borea: {land: [D1]}}
  contents: {A1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: A1}
    - event: {results: {A1: {winner: null, escaped: [Avalon]}}}
    - declare_war: {by: Borea, at: C1}
    - event: {results: {C1: Borea}}
    - event: {}
    - {invade_monsters: {by: Avalon, at: A1}, refused: at_war}
    - lock: {}
    - invade_monsters: {by: Avalon, at: A1}
