- case: works-01
  about: A Keep is a Fort, at 50,000 stones and five events.
  rulings: [B1, B2]
  <<: &plot {map: h h h, countries: {Avalon: {land: [A1, B1, C1]}}}
  steps:
    - build: {by: Avalon, asset: keep, at: B1}
    - event: {times: 4}
    - expect: {coffers: {Avalon: 25000}, structure: {B1: null}}
    - event: {}
    - expect: {structure: {B1: fort}}
- case: works-02
  about: A Town takes five events, a Man o' War eight, and a Castle and a City ten.
  rulings: [B2]
  map: h h h h h h h ~
  countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1, D1], coffers: 100000}, Cymru: {land: [E1, F1]}, Dyfed: {land: [G1]}}
  steps:
    - build: {by: Avalon, asset: town, at: B1}
    - build: {by: Borea, asset: castle, at: D1}
    - build: {by: Cymru, asset: city, at: F1}
    - build: {by: Dyfed, asset: man_o_war, at: H1}
    - event: {times: 4}
    - expect: {coffers: {Avalon: 50000, Borea: 0, Cymru: 25000, Dyfed: 25000}, settlement: {B1: null}}
    - event: {}
    - expect: {settlement: {B1: town}}
    - event: {times: 2}
    - expect: {ship: {H1: null}}
    - event: {}
    - expect: {ship: {H1: Dyfed man_o_war}}
    - event: {}
    - expect: {structure: {D1: null}, settlement: {F1: null}}
    - event: {}
    - expect: {structure: {D1: castle}, settlement: {F1: city}}
- case: works-03
  about: An unfinished Tower forces no siege.
  rulings: [B2, W5]
  map: h h h
  countries: &foes {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
  steps:
    - build: {by: Borea, asset: tower, at: B1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - expect: {owner: {B1: Avalon}}
- case: works-04
  about: A queued build waits until it can be afforded, and holds up those behind it.
  rulings: [B3]
  map: h h h h
  countries: {Avalon: {land: [A1, B1, C1], coffers: 10000}, Borea: {land: [D1]}}
  steps:
    - queue_build: {by: Avalon, asset: tower, at: B1}
    - queue_build: {by: Avalon, asset: village, at: C1}
    - event: {}
    - expect: {coffers: {Avalon: 10000}, queue: {Avalon: [tower, village]}}
    - send_money: {by: Borea, to: Avalon, stones: 2500}
    - event: {}
    - expect: {coffers: {Avalon: 0}, queue: {Avalon: [village]}}
- case: works-05
  about: A queued build on a hex that is lost is dropped with a notice, and the next begins.
  rulings: [B3]
  map: h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}}
  steps:
    - queue_build: {by: Borea, asset: tower, at: B1}
    - queue_build: {by: Borea, asset: village, at: C1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - expect: {coffers: {Borea: 68750}, queue: {Borea: []}, told: {Borea: dropped from the queue}}
- case: works-06
  about: An upgrade can be queued behind the build that it enlarges.
  rulings: [B3, B5]
  <<: *plot
  steps:
    - build: {by: Avalon, asset: village, at: B1}
    - upgrade: {by: Avalon, at: B1, to: town, queue: true}
    - event: {times: 4}
    - expect: {coffers: {Avalon: 50000}, settlement: {B1: village}}
    - event: {}
    - expect: {settlement: {B1: town}}
- case: works-07
  about: A build begun from the queue is refunded if it is withdrawn before the next deadline.
  rulings: [B3, T5]
  <<: *plot
  steps:
    - queue_build: {by: Avalon, asset: tower, at: B1}
    - event: {}
    - expect: {coffers: {Avalon: 62500}}
    - withdraw: {by: Avalon, what: build}
    - expect: {coffers: {Avalon: 75000}}
- case: works-08
  about: A hex holds a structure, a settlement and a mine, but no second of a kind.
  rulings: [B4]
  map: h h h
  countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1]}}
  hexes: {B1: {structure: tower, mine: 2500}}
  steps:
    - {build: {by: Avalon, asset: fort, at: B1}, refused: slot_taken}
    - {build: {by: Borea, asset: village, at: B1}, refused: not_your_hex}
    - {upgrade: {by: Borea, at: B1, to: fort}, refused: not_your_hex}
    - build: {by: Avalon, asset: village, at: B1}
    - event: {times: 2}
    - expect: {structure: {B1: tower}, settlement: {B1: village}, mine: {B1: 2500}}
- case: works-09
  about: Fort to Castle is 50,000 stones and Town to City 25,000, and each takes five events.
  rulings: [B5]
  map: h h h h
  countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1, D1]}}
  hexes: {B1: {structure: fort}, D1: {settlement: town}}
  steps:
    - upgrade: {by: Avalon, at: B1, to: castle}
    - upgrade: {by: Borea, at: D1, to: city}
    - event: {times: 4}
    - expect: {coffers: {Avalon: 25000, Borea: 50000}, structure: {B1: fort}, settlement: {D1: town}}
    - event: {}
    - expect: {structure: {B1: castle}, settlement: {D1: city}}
- case: works-10
  about: An upgrade needs the size below it, and a ship has none.
  rulings: [B5]
  map: h h h ~
  countries: {Avalon: {land: [A1, B1, C1]}}
  hexes: {B1: {structure: fort}}
  ships: {D1: Avalon frigate}
  steps:
    - {upgrade: {by: Avalon, at: C1, to: fort}, refused: bad_upgrade}
    - {upgrade: {by: Avalon, at: B1, to: tower}, refused: bad_upgrade}
    - {upgrade: {by: Avalon, at: B1, to: town}, refused: bad_upgrade}
    - {upgrade: {by: Avalon, at: D1, to: man_o_war}, refused: bad_upgrade}
- case: works-11
  about: A Tower that is being enlarged still forces a siege, and passes as a Tower.
  rulings: [B5, B7, W5]
  map: h h h
  countries: *foes
  hexes: {B1: {structure: tower}}
  steps:
    - upgrade: {by: Borea, at: B1, to: fort}
    - declare_war: {by: Avalon, at: B1}
    - event: {times: 2, results: {B1: Avalon}}
    - event: {}
    - expect: {owner: {B1: Avalon}, structure: {B1: tower}, coffers: {Borea: 37500}}
- case: works-12
  about: An upgrade is lost, unrefunded, with the structure whose upkeep is refused.
  rulings: [B7, M4]
  <<: *plot
  hexes: {B1: {structure: tower}}
  steps:
    - upgrade: {by: Avalon, at: B1, to: fort}
    - refuse_upkeep: {by: Avalon, at: B1}
    - settle: {}
    - expect: {coffers: {Avalon: 52500}, structure: {B1: null}}
    - build: {by: Avalon, asset: village, at: C1}
- case: launch-01
  about: A ship is not built on land, nor off another country's shore.
  rulings: [B6]
  map: h ~ ~ h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
  steps:
    - {build: {by: Avalon, asset: frigate, at: A1}, refused: not_coastal}
    - {build: {by: Avalon, asset: frigate, at: C1}, refused: not_coastal}
    - {build: {by: Avalon, asset: galleon, at: B1}, refused: no_such_asset}
- case: launch-02
  about: Of two ships built in one hex, the first declared has it and the other takes the nearest.
  rulings: [B6]
  map: |
    h ~ h
    ~ ~ ~
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}}
  steps:
    - build: {by: Borea, asset: frigate, at: B1}
    - build: {by: Avalon, asset: caravel, at: B1}
    - event: {times: 3}
    - expect: {ship: {B1: Borea frigate, A2: Avalon caravel}, coffers: {Borea: 60000}}
- case: launch-03
  about: A finished ship waits until there is a vacant sea hex.
  rulings: [B6]
  map: h ~ h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}}
  steps:
    - build: {by: Avalon, asset: caravel, at: B1}
    - build: {by: Borea, asset: frigate, at: B1}
    - event: {times: 3}
    - expect: {ship: {B1: Avalon caravel}}
    - override_ship: {at: B1}
    - event: {}
    - expect: {ship: {B1: Borea frigate}}
- case: prize-01
  about: A prize of stones waits until it is placed.
  rulings: [B8]
  <<: *plot
  steps:
    - award: {country: Avalon, prize: stones, stones: 4000}
    - expect: {coffers: {Avalon: 75000}, prizes: {Avalon: 1}}
    - place_prize: {by: Avalon}
    - expect: {coffers: {Avalon: 79000}, prizes: {Avalon: 0}}
- case: prize-02
  about: A prize Town earns nothing until it is placed, and placing needs no build slot.
  rulings: [B8]
  <<: *plot
  steps:
    - award: {country: Avalon, prize: town}
    - settle: {}
    - expect: {coffers: {Avalon: 90000}}
    - build: {by: Avalon, asset: tower, at: C1}
    - {place_prize: {by: Avalon, at: A1}, refused: slot_taken}
    - place_prize: {by: Avalon, at: B1}
    - settle: {}
    - expect: {coffers: {Avalon: 95000}, settlement: {B1: town}}
- case: prize-03
  about: A prize hex is placed on empty land between events, and can then be given away.
  rulings: [B8, X1]
  map: h h h ~
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}}
  steps:
    - award: {country: Avalon, prize: hex}
    - {give_hex: {by: Avalon, to: Borea, at: B1}, refused: not_your_hex}
    - {place_prize: {by: Avalon, at: C1}, refused: hex_owned}
    - {place_prize: {by: Avalon, at: D1}, refused: not_land}
    - lock: {}
    - {place_prize: {by: Avalon, at: B1}, refused: event_locked}
    - event: {}
    - place_prize: {by: Avalon, at: B1}
    - give_hex: {by: Avalon, to: Borea, at: B1}
    - event: {}
    - expect: {owner: {B1: Borea}}
- case: prize-04
  about: A prize ship is placed off its winner's shore, and a prize Fort on its own land.
  rulings: [B8, B6, B4]
  map: h h ~ ~ h
  countries: {Avalon: {land: [A1, B1]}}
  steps:
    - award: {country: Avalon, prize: caravel}
    - {place_prize: {by: Avalon, at: D1}, refused: not_coastal}
    - {place_prize: {by: Avalon}, refused: hex_needed}
    - place_prize: {by: Avalon, at: C1}
    - award: {country: Avalon, prize: fort}
    - {place_prize: {by: Avalon, at: E1}, refused: not_your_hex}
    - place_prize: {by: Avalon, at: B1}
    - expect: {ship: {C1: Avalon caravel}, structure: {B1: fort}, coffers: {Avalon: 75000}}
- case: prize-05
  about: What is found in ruins is a prize.
  rulings: [B8, S3]
  map: h h
  countries: {Avalon: {land: [A1]}}
  contents: {B1: {ruins: 6000}}
  steps:
    - search: {by: Avalon, at: B1}
    - event: {}
    - expect: {coffers: {Avalon: 70000}, prizes: {Avalon: 1}}
    - place_prize: {by: Avalon}
    - expect: {coffers: {Avalon: 76000}}
- case: catalogue-01
  about: A new asset with upkeep is a Structure and one without a Resource, and each needs its approval.
  rulings: [B9]
  <<: *plot
  steps:
    - {add_asset: {asset: mill, kind: settlement, cost: 4000, events: 1, income: 800}, refused: approval_needed}
    - {add_asset: {asset: mill, kind: settlement, cost: 4000, events: 1, upkeep: 800, approval: Council}, refused: bad_asset}
    - add_asset: {asset: mill, kind: settlement, cost: 4000, events: 1, income: 800, approval: Council}
    - add_asset: {asset: palisade, kind: structure, cost: 3000, events: 1, upkeep: 300, approval: Council}
    - build: {by: Avalon, asset: mill, at: B1}
    - queue_build: {by: Avalon, asset: palisade, at: B1}
    - event: {times: 2}
    - settle: {}
    - expect: {coffers: {Avalon: 83500}, structure: {B1: palisade}, settlement: {B1: mill}}
- case: catalogue-02
  about: A new price applies from then on, and a refund is of what was paid.
  rulings: [B9, T5]
  <<: *plot
  steps:
    - build: {by: Avalon, asset: tower, at: B1}
    - change_asset: {asset: tower, cost: 20000}
    - expect: {coffers: {Avalon: 62500}}
    - withdraw: {by: Avalon, what: build}
    - build: {by: Avalon, asset: tower, at: B1}
    - expect: {coffers: {Avalon: 55000}}
- case: catalogue-03
  about: The map grows with an approval, and no country's land is drowned.
  rulings: [B9]
  map: ~ h
  countries: {Avalon: {land: [B1]}}
  ships: {A1: Avalon caravel}
  steps:
    - {change_map: {map: ~ h f}, refused: approval_needed}
    - {change_map: {map: ~ ~ f, approval: Council}, refused: would_drown}
    - {change_map: {map: h h f, approval: Council}, refused: would_strand}
    - change_map: {map: ~ h f, approval: Council}
    - search: {by: Avalon, at: C1}
    - event: {}
    - expect: {owner: {C1: Avalon}}
