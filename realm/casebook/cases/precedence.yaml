- case: first-01
  about: An attacker that declares again is told that it is attacking already, before all else.
  rulings: [W2]
  <<: &foes {map: h h h h ~, countries: {Avalon: {land: [A1], coffers: 10000}, Borea: {land: [D1, C1, B1]}}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - lock: {}
    - {declare_war: {by: Avalon, at: E1}, refused: already_attacking}
- case: first-02
  about: Being at war is named before a Land Event in hand or a bad target.
  rulings: [W2, T6]
  map: h h h h ~
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
  steps:
    - search: {by: Borea, at: D1}
    - declare_war: {by: Avalon, at: B1}
    - lock: {}
    - {search: {by: Borea, at: E1}, refused: at_war}
    - {invade_monsters: {by: Borea, at: D1}, refused: at_war}
    - {move_capitol: {by: Borea, to: B1}, refused: at_war}
    - {give_hex: {by: Borea, to: Avalon, at: B1}, refused: at_war}
- case: first-03
  about: A move out of turn is named before its bad target or its cost.
  rulings: [W6, W7]
  <<: *foes
  steps:
    - declare_war: {by: Avalon, at: B1}
    - {press_on: {by: Avalon, at: E1}, refused: not_your_move}
    - {counterattack: {by: Borea, at: A1}, refused: not_your_move}
- case: first-04
  about: A Land Event in hand, or a build, is named before a bad target.
  rulings: [T6, B3]
  map: h h h ~
  countries: {Avalon: {land: [A1, B1]}}
  steps:
    - search: {by: Avalon, at: C1}
    - build: {by: Avalon, asset: tower, at: B1}
    - {search: {by: Avalon, at: D1}, refused: land_event_taken}
    - {declare_war: {by: Avalon, at: D1}, refused: land_event_taken}
    - {build: {by: Avalon, asset: castle, at: C1}, refused: already_building}
    - {upgrade: {by: Avalon, at: A1, to: fort}, refused: already_building}
- case: first-05
  about: A search's faults are named in order, from target, leader, ship and route to cap and cost.
  rulings: [S1, S2, H2, T5]
  map: h ~ ~ h ~ h
  countries: {Avalon: {land: [A1], coffers: 0}}
  people: {Robin: Avalon ranger 1}
  ships: {B1: Avalon caravel, E1: Avalon caravel}
  steps:
    - {search: {by: Avalon, at: A1, leader: Robin, ship: E1, landing: C1, size: 11}, refused: hex_owned}
    - {search: {by: Avalon, at: D1, leader: Robin, ship: E1, landing: C1, size: 11}, refused: leader_unqualified}
    - {search: {by: Avalon, at: D1, ship: E1, landing: C1, size: 11}, refused: not_in_port}
    - {search: {by: Avalon, at: F1, ship: B1, landing: E1}, refused: hex_occupied}
    - {search: {by: Avalon, at: F1, ship: B1, landing: C1}, refused: no_route}
    - {search: {by: Avalon, at: D1, ship: B1, landing: C1, size: 11}, refused: over_capacity}
    - {search: {by: Avalon, at: D1, ship: B1, landing: C1}, refused: insufficient_funds}
- case: first-06
  about: A cap is named before a lack of money.
  rulings: [M5, M6]
  map: h h
  countries: {Avalon: {land: [A1], coffers: 1000}, Borea: {land: [B1]}}
  club_coinage: 2000
  steps:
    - {send_money: {by: Avalon, to: Borea, stones: 5000}, refused: over_transfer_cap}
    - {withdraw_coin: {by: Avalon, stones: 201}, refused: over_coin_cap}
- case: first-07
  about: A war's bad target is named before its route, and its route before its cost.
  rulings: [W1, V3]
  map: h h h ~ h
  countries: {Avalon: {land: [A1], coffers: 9999}, Borea: {land: [C1, B1]}}
  steps:
    - {declare_war: {by: Avalon, at: E1}, refused: not_enemy_hex}
    - {declare_war: {by: Avalon, at: C1}, refused: no_route}
    - {declare_war: {by: Avalon, at: B1}, refused: insufficient_funds}
- case: first-08
  about: A resting leader is named before a lack of money.
  rulings: [S2, T5]
  map: h h h
  countries: {Avalon: {land: [A1], coffers: 5000}}
  steps:
    - search: {by: Avalon, at: B1}
    - event: {}
    - {search: {by: Avalon, at: C1}, refused: leader_resting}
