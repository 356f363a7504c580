- case: road-01
  about: Hills and wasteland cost one point each, the target included, so six take one event and seven two.
  rulings: [V1]
  map: h w h H w h h ~ h w h w h w h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [I1]}}
  steps:
    - search: {by: Avalon, at: G1}
    - search: {by: Borea, at: P1}
    - event: {}
    - expect: {owner: {G1: Avalon, P1: null}}
    - event: {}
    - expect: {owner: {P1: Borea}}
- case: road-02
  about: Three forests take one event, and a hill beyond them a second.
  rulings: [V1]
  map: h f f f ~ h f f f h
  countries: {Avalon: {land: [A1]}, Borea: {land: [F1]}}
  steps:
    - search: {by: Avalon, at: D1}
    - search: {by: Borea, at: J1}
    - event: {}
    - expect: {owner: {D1: Avalon, J1: null}}
- case: road-03
  about: A party sets out from whichever of its country's hexes is nearest.
  rulings: [V1]
  map: h m m m m h
  countries: {Avalon: {land: [A1], gained: [E1]}}
  steps:
    - search: {by: Avalon, at: F1}
    - event: {}
    - expect: {owner: {F1: Avalon}}
- case: road-04
  about: Passage lets a party cross another's land at full cost, never start from it, and holds one way only.
  rulings: [V1, V4]
  map: h h m m h
  countries: {Avalon: {land: [B1]}, Borea: {land: [C1, D1]}}
  steps:
    - grant_passage: {by: Borea, to: Avalon, over: land}
    - {search: {by: Borea, at: A1}, refused: no_route}
    - search: {by: Avalon, at: E1}
    - event: {}
    - expect: {owner: {E1: null}}
    - event: {}
    - expect: {owner: {E1: Avalon}}
- case: road-05
  about: A swift party has nine points and no more.
  rulings: [V2]
  map: h m m m h
  countries: &alone {Avalon: {land: [A1]}}
  steps:
    - search: {by: Avalon, at: E1, swift: true}
    - event: {}
    - expect: {owner: {E1: null}}
    - event: {}
    - expect: {owner: {E1: Avalon}}
- case: road-06
  about: A swift invasion musters only Druids, Hunters and Rangers.
  rulings: [V2]
  map: h m m m h
  countries: {Avalon: {land: [A1]}, Borea: {land: [E1, D1]}}
  people: {Lark: Avalon druid 1, Hawk: Avalon hunter 1}
  steps:
    - declare_war: {by: Avalon, at: D1, swift: true}
    - lock: {}
    - {muster: {at: D1, attackers: [3, 0], fighters: [Lark, Avalon Mage]}, refused: not_swift}
    - muster: {at: D1, attackers: [3, 0], defenders: [3, 0], fighters: [Lark, Hawk, Avalon Ranger, Borea Mage]}
- case: road-07
  about: The liaison may draw a slower route than the cheapest.
  rulings: [V3]
  <<:
    map: |
      h m m m h
      h h h h h
    countries: *alone
  steps:
    - search: {by: Avalon, at: E2, via: [B1, C1, D1]}
    - event: {}
    - expect: {owner: {E2: null}}
    - event: {}
    - expect: {owner: {E2: Avalon}}
- case: road-08
  about: A route goes round a country that gives no passage, and cannot be drawn through it.
  rulings: [V3]
  map: |
    h h h
    m m m
  countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}}
  steps:
    - {search: {by: Avalon, at: C1, via: [B1]}, refused: no_route}
    - search: {by: Avalon, at: C1}
    - event: {}
    - expect: {owner: {C1: null}}
    - event: {}
    - expect: {owner: {C1: Avalon}}
- case: road-09
  about: A blocked party banks no points while it waits.
  rulings: [V4]
  map: h m m m
  countries: &gate {Avalon: {land: [A1]}, Borea: {land: [B1]}}
  steps:
    - &open {grant_passage: {by: Borea, to: Avalon, over: land}}
    - search: {by: Avalon, at: D1}
    - &shut {revoke_passage: {by: Borea, to: Avalon, over: land}}
    - event: {times: 2}
    - *open
    - event: {}
    - expect: {owner: {D1: null}}
    - event: {}
    - expect: {owner: {D1: Avalon}}
- case: road-10
  about: Passage revoked behind a party does not stop it.
  rulings: [V4]
  map: h m m m
  countries: *gate
  steps:
    - *open
    - search: {by: Avalon, at: D1}
    - event: {}
    - *shut
    - event: {}
    - expect: {owner: {D1: Avalon}}
- case: road-11
  about: A blocked party is rerouted round the hex that blocks it, free.
  rulings: [V4, V3]
  map: |
    h h h
    h h h
  countries: *gate
  steps:
    - *open
    - search: {by: Avalon, at: C1}
    - *shut
    - event: {}
    - expect: {owner: {C1: null}}
    - reroute: {by: Avalon}
    - event: {}
    - expect: {owner: {C1: Avalon}, coffers: {Avalon: 70000}}
- case: road-12
  about: A war party blocked at two deadlines in a row has given up.
  rulings: [V4, W6]
  <<:
    map: h h h h
    countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}, Cymru: {land: [D1, C1]}}
  steps:
    - *open
    - declare_war: {by: Avalon, at: C1}
    - *shut
    - event: {}
    - expect: {wars: [Avalon on Cymru], at_war: []}
    - lock: {}
    - expect: {wars: [], battles: {}, coffers: {Avalon: 65000}}
- case: road-13
  about: A war party blocked at two deadlines that are not in a row marches on.
  rulings: [V4]
  map: h m m h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}, Cymru: {land: [F1, E1]}}
  steps:
    - *open
    - declare_war: {by: Avalon, at: E1}
    - *shut
    - event: {}
    - *open
    - event: {}
    - *shut
    - event: {}
    - *open
    - lock: {}
    - expect: {battles: {E1: field}}
- case: road-14
  about: An attacker that recalls its party from the road has stopped attacking.
  rulings: [V4, W6]
  map: h h m m h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [F1, E1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - press_on: {by: Avalon, at: E1}
    - event: {}
    - withdraw: {by: Avalon, what: war}
    - {press_on: {by: Avalon, at: E1}, refused: not_your_move}
    - counterattack: {by: Borea, at: B1}
    - expect: {coffers: {Avalon: 57500, Borea: 72500}}
- case: road-15
  about: Passage at sea counts only once it is accepted.
  rulings: [V4, H3]
  <<: &strait
    map: h ~ ~ ~ ~ h
    countries: {Avalon: {land: [A1]}, Borea: {land: [F1]}}
    ships: {C1: Avalon caravel, D1: Borea frigate}
  steps:
    - offer_passage: {by: Borea, to: Avalon}
    - sail: {by: Avalon, ship: C1, to: E1}
    - lock: {}
    - expect: {battles: {D1: sea}}
- case: road-16
  about: Passage at sea holds both ways, and either side may end it.
  rulings: [V4, H3]
  <<: *strait
  steps:
    - grant_passage: {by: Borea, to: Avalon, over: sea}
    - sail: {by: Borea, ship: D1, to: B1}
    - event: {}
    - expect: {ship: {B1: Borea frigate}}
    - revoke_passage: {by: Avalon, to: Borea, over: sea}
    - sail: {by: Borea, ship: B1, to: D1}
    - lock: {}
    - expect: {battles: {C1: sea}}
- case: road-17
  about: Passage over land is no passage at sea.
  rulings: [V4]
  <<: *strait
  steps:
    - *open
    - sail: {by: Avalon, ship: C1, to: E1}
    - lock: {}
    - expect: {battles: {D1: sea}}
