- case: coffers-01
  about: Each transfer has a numbered certificate of its own, and goes to another country.
  rulings: [M5]
  <<: &pair {map: h h, countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}}}
  steps:
    - {send_money: {by: Avalon, to: Avalon, stones: 100}, refused: same_country}
    - send_money: {by: Avalon, to: Borea, stones: 100}
    - send_money: {by: Avalon, to: Borea, stones: 200}
    - expect: {certificates: {Avalon: 2}, coffers: {Avalon: 74700, Borea: 75300}}
- case: coffers-02
  about: Money spent lowers the quarter, and money received raises it.
  rulings: [M5]
  map: h h h
  countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1]}}
  steps:
    - build: {by: Avalon, asset: fort, at: B1}
    - {send_money: {by: Avalon, to: Borea, stones: 6251}, refused: over_transfer_cap}
    - send_money: {by: Borea, to: Avalon, stones: 15000}
    - send_money: {by: Avalon, to: Borea, stones: 10000}
    - expect: {coffers: {Avalon: 30000}}
- case: coffers-03
  about: Neither a deadline nor a rain-out starts the quarter afresh.
  rulings: [M5, T1]
  <<: *pair
  steps:
    - send_money: {by: Avalon, to: Borea, stones: 18750}
    - lock: {}
    - cancel_event: {}
    - {send_money: {by: Avalon, to: Borea, stones: 1}, refused: over_transfer_cap}
- case: coffers-04
  about: Money moves in war, even to the enemy.
  rulings: [M5, W2]
  <<: *pair
  steps:
    - declare_war: {by: Avalon, at: B1}
    - lock: {}
    - send_money: {by: Borea, to: Avalon, stones: 18750}
    - expect: {coffers: {Avalon: 83750, Borea: 56250}}
- case: coffers-05
  about: There are no half stones.
  rulings: [M1]
  <<: *pair
  steps:
    - {send_money: {by: Avalon, to: Borea, stones: 100.5}, refused: bad_amount}
    - {withdraw_coin: {by: Avalon, stones: 10.5}, refused: bad_amount}
- case: coin-01
  about: Coin moves only when the Marshall hands it over, and can be paid back in.
  rulings: [M6]
  <<: *pair
  club_coinage: 100000
  steps:
    - ask_for_coin: {by: Avalon, stones: 4000}
    - expect: {coffers: {Avalon: 75000}}
    - withdraw_coin: {by: Avalon, stones: 3000}
    - pay_in_coin: {country: Borea, stones: 1000}
    - expect: {coffers: {Avalon: 72000, Borea: 76000}}
- case: coin-02
  about: The tenth is a total for each country, and starts afresh after the end of the event.
  rulings: [M6]
  <<: *pair
  club_coinage: 10009
  steps:
    - withdraw_coin: {by: Avalon, stones: 600}
    - {withdraw_coin: {by: Avalon, stones: 401}, refused: over_coin_cap}
    - withdraw_coin: {by: Borea, stones: 1000}
    - event: {}
    - withdraw_coin: {by: Avalon, stones: 1000}
    - expect: {coffers: {Avalon: 73400, Borea: 74000}}
- case: coin-03
  about: However much coin the club has, a withdrawal stays within the quarter.
  rulings: [M6, M5, M1]
  <<: *pair
  club_coinage: 1000000
  steps:
    - {withdraw_coin: {by: Avalon, stones: 18751}, refused: over_transfer_cap}
    - {withdraw_coin: {by: Avalon, stones: 0}, refused: bad_amount}
    - {pay_in_coin: {country: Avalon, stones: -1}, refused: bad_amount}
- case: coin-04
  about: A club with no coin on record hands out none.
  rulings: [M6]
  <<: *pair
  steps:
    - {withdraw_coin: {by: Avalon, stones: 1}, refused: over_coin_cap}
- case: settling-01
  about: A season waits for the event dated before it, and counts what that event won.
  rulings: [M2]
  <<: &alone {map: h h, countries: {Avalon: {land: [A1]}}}
  steps:
    - search: {by: Avalon, at: B1}
    - settle: {event_first: true}
    - expect: {coffers: {Avalon: 70000}}
    - event: {}
    - wait: {hours: 1}
    - expect: {coffers: {Avalon: 80000}}
- case: settling-02
  about: Seasons missed while the site was down are each settled, once.
  rulings: [M2]
  <<: *alone
  steps:
    - wait: {days: 365, site_down: true}
    - expect: {coffers: {Avalon: 85000}}
    - wait: {hours: 1}
    - expect: {coffers: {Avalon: 85000}}
- case: settling-03
  about: From New Year's Day, the seasons fall 144 days on, on 25 May, and 184 after that, on 25 November.
  rulings: [M2]
  <<: *alone
  steps:
    - wait: {days: 143}
    - expect: {coffers: {Avalon: 75000}}
    - wait: {days: 1}
    - expect: {coffers: {Avalon: 80000}}
    - wait: {days: 183}
    - expect: {coffers: {Avalon: 80000}}
    - wait: {days: 1}
    - expect: {coffers: {Avalon: 85000}}
- case: settling-04
  about: A hex that is sold but not yet handed over earns for the seller.
  rulings: [M2, X1]
  map: h h h
  countries: {Avalon: {land: [A1], gained: [B1]}, Borea: {land: [C1]}}
  steps:
    - give_hex: {by: Avalon, to: Borea, at: B1}
    - settle: {}
    - expect: {coffers: {Avalon: 85000, Borea: 80000}}
- case: settling-05
  about: Income comes first, so empty coffers lose no structure.
  rulings: [M3]
  map: h h
  countries: {Avalon: {land: [A1, B1], coffers: 0}}
  hexes: {B1: {structure: castle}}
  steps:
    - settle: {}
    - expect: {coffers: {Avalon: 5000}, structure: {B1: castle}}
- case: settling-06
  about: A refusal of upkeep can be taken back, and needs a structure to refuse.
  rulings: [M4]
  map: h h h h
  countries: {Avalon: {land: [A1, B1, C1, D1]}}
  hexes: {B1: {structure: fort}, C1: {structure: tower, settlement: village}}
  steps:
    - {refuse_upkeep: {by: Avalon, at: D1}, refused: no_structure}
    - refuse_upkeep: {by: Avalon, at: B1}
    - refuse_upkeep: {by: Avalon, at: C1}
    - refuse_upkeep: {by: Avalon, at: B1, refuse: false}
    - settle: {}
    - expect: {coffers: {Avalon: 93500}, structure: {B1: fort, C1: null}, settlement: {C1: village}}
- case: settling-07
  about: The liaison's own order saves a Tower at the price of a Fort.
  rulings: [M4, W9]
  <<: &trapped
    map: h h h h h
    countries: {Avalon: {land: [A1]}, Borea: {land: [B1, C1, D1, E1], treasury: C1, coffers: 12500}}
    hexes: {C1: {structure: castle}, D1: {structure: tower}, E1: {structure: fort}}
  steps:
    - order_upkeep: {by: Borea, hexes: [B1, C1, D1, E1]}
    - declare_war: {by: Avalon, at: B1}
    - event: {times: 2, results: {B1: Avalon}}
    - settle: {}
    - expect: {coffers: {Borea: 1500}, structure: {D1: tower, E1: null}}
- case: settling-08
  about: With no order given, the dearer structure is paid first.
  rulings: [M4]
  <<: *trapped
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {times: 2, results: {B1: Avalon}}
    - settle: {}
    - expect: {coffers: {Borea: 0}, structure: {D1: null, E1: fort}}
- case: settling-09
  about: The Treasury is paid before another Castle, and of two Towers the first by column.
  rulings: [M4]
  map: h h h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [B1, F1, E1, D1, C1], treasury: D1, coffers: 11000}}
  hexes: {C1: {structure: castle}, D1: {structure: castle}, E1: {structure: tower}, F1: {structure: tower}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {times: 2, results: {B1: Avalon}}
    - settle: {}
    - expect: {coffers: {Borea: 0}, structure: {C1: null, D1: castle, E1: tower, F1: null}}
- case: settling-10
  about: The Capitol takes what there is, and an unpaid Treasury vanishes.
  rulings: [M4, M1]
  map: h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [B1, C1], treasury: C1, coffers: 3000}}
  hexes: {C1: {structure: castle}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {times: 2, results: {B1: Avalon}}
    - settle: {}
    - expect: {coffers: {Borea: 0}, structure: {B1: castle, C1: null}, treasury: {Borea: B1}}
- case: settling-11
  about: Each mine pays its own income, and a prize mine the house figure of 2,500.
  rulings: [M7, B8]
  map: h h h
  countries: {Avalon: {land: [A1, B1, C1]}}
  hexes: {B1: {mine: 700}}
  steps:
    - award: {country: Avalon, prize: mine}
    - place_prize: {by: Avalon, at: C1}
    - settle: {}
    - expect: {coffers: {Avalon: 93200}, mine: {C1: 2500}}
