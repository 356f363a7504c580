- case: recorded-01
  about: Peace can be neither offered nor made over a battle that has a result.
  rulings: [T8, W11]
  map: &strip h h h h h
  countries: &foes {Avalon: {land: [A1]}, Borea: {land: [E1, D1, C1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - lock: {}
    - offer_peace: {by: Borea, to: Avalon}
    - report: {results: {B1: Avalon}}
    - {offer_peace: {by: Avalon, to: Borea}, refused: result_recorded}
    - event: {}
    - offer_peace: {by: Avalon, to: Borea}
    - expect: {owner: {B1: Avalon}, wars: []}
- case: recorded-02
  about: A battle that is recorded as postponed was not fought, and can still be called off.
  rulings: [T8, T1]
  map: *strip
  countries: *foes
  steps:
    - declare_war: {by: Avalon, at: B1}
    - report: {results: {B1: {postponed: true}}}
    - cease: {by: Avalon}
    - expect: {wars: [], battles: {}}
- case: recorded-03
  about: A prize Fort cannot turn a hex that has fallen into a siege, but can go elsewhere.
  rulings: [T8, B8, W5]
  map: *strip
  countries: *foes
  steps:
    - award: {country: Borea, prize: fort}
    - declare_war: {by: Avalon, at: B1}
    - report: {results: {B1: Avalon}}
    - {place_prize: {by: Borea, at: B1}, refused: result_recorded}
    - place_prize: {by: Borea, at: C1}
    - event: {}
    - expect: {owner: {B1: Avalon}, structure: {B1: null, C1: fort}}
- case: recorded-04
  about: A winner who orders a stop takes the hex, and then stops.
  rulings: [T8, W6]
  map: *strip
  countries: *foes
  steps:
    - declare_war: {by: Avalon, at: B1}
    - report: {results: {B1: Avalon}}
    - standing_order: {by: Avalon, stop: true}
    - event: {}
    - {press_on: {by: Avalon, at: C1}, refused: not_your_move}
    - counterattack: {by: Borea, at: B1}
    - expect: {owner: {B1: Avalon}, coffers: {Avalon: 65000, Borea: 72500}}
- case: recorded-05
  about: A winner who orders a stop after the field battle gives up the siege.
  rulings: [W6, W5]
  map: *strip
  countries: *foes
  hexes: {B1: {structure: tower}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - report: {results: {B1: Avalon}}
    - standing_order: {by: Avalon, stop: true}
    - event: {}
    - expect: {owner: {B1: Borea}, wars: []}
- case: recorded-06
  about: An order to stop waits for a postponed battle, and two such orders end the war.
  rulings: [W6, W7]
  map: *strip
  countries: *foes
  steps:
    - declare_war: {by: Avalon, at: B1}
    - {standing_order: {by: Avalon, stop: true, targets: [C1]}, refused: bad_amount}
    - standing_order: {by: Avalon, stop: true}
    - standing_order: {by: Borea, stop: true}
    - event: {results: {B1: {postponed: true}}}
    - expect: {wars: [Avalon on Borea]}
    - event: {results: {B1: Avalon}}
    - expect: {owner: {B1: Avalon}, wars: []}
- case: recorded-07
  about: A party with a result cannot be sent home for want of a leader, but a stand-in can be named.
  rulings: [T8, S2]
  map: h h h
  countries: {Avalon: {land: [A1]}}
  people: {Wren: Avalon scout 5}
  contents: {B1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: B1}
    - report: {results: {B1: {winner: null, killed: [Avalon]}}}
    - {stand_in: {at: B1, country: Avalon}, refused: result_recorded}
    - stand_in: {at: B1, country: Avalon, leader: Wren}
    - event: {}
    - {search: {by: Avalon, at: B1, leader: Wren}, refused: leader_resting}
    - search: {by: Avalon, at: B1}
- case: recorded-08
  about: A party that lost to a rival cannot concede afterwards.
  rulings: [T8, S5]
  map: h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}}
  steps:
    - search: {by: Avalon, at: B1}
    - search: {by: Borea, at: B1}
    - report: {results: {B1: {winner: Avalon, killed: [Borea]}}}
    - {withdraw: {by: Borea, what: search}, refused: result_recorded}
    - event: {}
    - expect: {owner: {B1: Avalon}}
- case: recorded-09
  about: A lost Treasury pays nothing out, and stones that are sent to it fall with the rest.
  rulings: [T8, W8, M5, M6]
  map: *strip
  countries: &three {Avalon: {land: [A1]}, Borea: {land: [B1, C1]}, Cymru: {land: [E1]}}
  club_coinage: 50000
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - report: {results: {B1: Avalon}}
    - {send_money: {by: Borea, to: Cymru, stones: 1000}, refused: result_recorded}
    - {withdraw_coin: {by: Borea, stones: 1000}, refused: result_recorded}
    - queue_build: {by: Borea, asset: tower, at: C1}
    - send_money: {by: Cymru, to: Borea, stones: 2000}
    - event: {}
    - expect: {coffers: {Avalon: 142000, Borea: 0, Cymru: 73000}, queue: {Borea: [tower]}}
- case: recorded-10
  about: A country that holds its Treasury's siege spends as usual.
  rulings: [T8, W8]
  map: *strip
  countries: *three
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - report: {results: {B1: Borea}}
    - send_money: {by: Borea, to: Cymru, stones: 1000}
    - event: {}
    - expect: {coffers: {Avalon: 65000, Borea: 74000}}
- case: recorded-11
  about: The price of a ship that was accepted after the deadline falls with the Treasury.
  rulings: [W8, X6]
  map: h h h ~ h
  countries: *three
  ships: {D1: Cymru caravel}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - lock: {}
    - give_ship: {by: Cymru, to: Borea, at: D1, price: 15000}
    - event: {results: {B1: Avalon}}
    - expect: {coffers: {Avalon: 140000, Borea: 0, Cymru: 75000}, not_told: {Cymru: Treasury}}
    - {withdraw: {by: Borea, what: offer}, refused: not_found}
- case: recorded-12
  about: A prize ship cannot take the hex that a captured ship may need.
  rulings: [B8, H4, T8]
  map: |
    ~ ~ ~ ~
    h h h h
  countries: {Avalon: {land: [A2]}, Borea: {land: [B2]}, Cymru: {land: [D2, C2]}}
  ships: {A1: Avalon caravel, B1: Borea caravel}
  steps:
    - award: {country: Cymru, prize: caravel}
    - sail: {by: Avalon, ship: A1, to: B1}
    - report: {results: {B1: {winner: Avalon, prize_at: C1}}}
    - {place_prize: {by: Cymru, at: C1}, refused: event_locked}
    - place_prize: {by: Cymru, at: D1}
    - event: {}
    - expect: {ship: {B1: Avalon caravel, C1: Avalon caravel, D1: Cymru caravel}}
- case: recorded-13
  about: Refusing upkeep cannot make a structure vanish between its siege and the end of the event.
  rulings: [T8, M4]
  map: *strip
  countries: *foes
  hexes: {B1: {structure: tower}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - report: {results: {B1: Avalon}}
    - refuse_upkeep: {by: Borea, at: B1}
    - settle: {}
    - event: {}
    - expect: {owner: {B1: Avalon}, structure: {B1: tower}}
- case: recorded-14
  about: The fee of a counterattack in another war, paid after the deadline, falls with the Treasury.
  rulings: [W8, W7]
  map: *strip
  countries: &two_fronts {Avalon: {land: [A1]}, Borea: {land: [B1, C1, D1]}, Cymru: {land: [E1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - declare_war: {by: Cymru, at: D1}
    - event: {results: {B1: Avalon, D1: Cymru}}
    - lock: {}
    - counterattack: {by: Borea, at: D1}
    - event: {results: {B1: Avalon}}
    - expect: {coffers: {Avalon: 140000, Borea: 0}, trapped: [Borea]}
- case: recorded-15
  about: A third country may stop attacking, and a standing order then pays nothing out of a lost Treasury.
  rulings: [T8, W6]
  map: *strip
  countries: *two_fronts
  steps:
    - declare_war: {by: Cymru, at: D1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon, D1: Cymru}}
    - press_on: {by: Cymru, at: C1}
    - standing_order: {by: Borea}
    - report: {results: {B1: Avalon}}
    - cease: {by: Cymru}
    - {counterattack: {by: Borea, at: D1}, refused: result_recorded}
    - expect: {coffers: {Borea: 75000}}
- case: recorded-16
  about: A build for a later event falls with the Treasury, though an older war takes its hex first.
  rulings: [W8, B7, T4]
  map: *strip
  countries: *two_fronts
  steps:
    - declare_war: {by: Cymru, at: D1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon, D1: {postponed: true}}}
    - lock: {}
    - build: {by: Borea, asset: tower, at: D1}
    - event: {results: {B1: Avalon, D1: Cymru}}
    - expect: {coffers: {Avalon: 140000, Borea: 0, Cymru: 65000}, owner: {D1: Cymru}}
    - {withdraw: {by: Borea, what: build}, refused: not_found}
- case: recorded-17
  about: If the Treasury holds, a build for a later event is lost with its hex and nobody is paid.
  rulings: [W8, B7]
  map: *strip
  countries: *two_fronts
  steps:
    - declare_war: {by: Cymru, at: D1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon, D1: {postponed: true}}}
    - lock: {}
    - build: {by: Borea, asset: tower, at: D1}
    - event: {results: {B1: Borea, D1: Cymru}}
    - expect: {coffers: {Avalon: 65000, Borea: 62500, Cymru: 65000}, owner: {D1: Cymru}}
