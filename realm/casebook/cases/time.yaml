- case: clock-01
  about: A rained-out event passes its battle to the next date.
  rulings: [T1]
  <<: &foes {map: h h h h, countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - lock: {}
    - cancel_event: {}
    - expect: {locked: true, battles: {B1: field}, owner: {B1: Borea}}
    - event: {results: {B1: Avalon}}
    - expect: {owner: {B1: Avalon}, coffers: {Avalon: 65000}}
- case: clock-02
  about: A march spends its points once, however often the event is rained out.
  rulings: [T1, V1]
  map: h m m m
  countries: &alone {Avalon: {land: [A1]}}
  steps:
    - search: {by: Avalon, at: D1}
    - cancel_event: {}
    - lock: {}
    - cancel_event: {}
    - event: {}
    - expect: {owner: {D1: null}}
    - event: {}
    - expect: {owner: {D1: Avalon}}
- case: clock-03
  about: An event with no land play builds nothing.
  rulings: [T1]
  <<: &plot {map: h h, countries: {Avalon: {land: [A1, B1]}}}
  steps:
    - build: {by: Avalon, asset: tower, at: B1}
    - event_without_land_play: {}
    - expect: {locked: false}
    - event: {}
    - expect: {structure: {B1: null}}
    - event: {}
    - expect: {structure: {B1: tower}}
- case: clock-04
  about: One battle is postponed to the next event, and the other is fought.
  rulings: [T1, W4]
  map: h h h ~ h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}, Cymru: {land: [E1]}}
  contents: {F1: {monsters: true}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - search: {by: Cymru, at: F1}
    - event: {results: {B1: {postponed: true}, F1: Cymru}}
    - lock: {}
    - expect: {battles: {B1: field}, owner: {F1: Cymru}, at_war: [Avalon, Borea]}
    - event: {results: {B1: Avalon}}
    - expect: {owner: {B1: Avalon}, coffers: {Avalon: 65000}}
- case: clock-05
  about: A postponed search still holds the Land Event, and its leader rests from the day it is fought.
  rulings: [T1, T6, S2]
  map: h h h
  countries: *alone
  contents: {B1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: B1}
    - event: {results: {B1: {postponed: true}}}
    - {search: {by: Avalon, at: C1}, refused: land_event_taken}
    - event: {results: {B1: Avalon}}
    - {search: {by: Avalon, at: C1}, refused: leader_resting}
- case: clock-06
  about: A postponed sea battle keeps both ships where they are.
  rulings: [T1, H3]
  map: h ~ ~ ~ h
  countries: {Avalon: {land: [A1]}, Borea: {land: [E1]}}
  ships: {B1: Avalon caravel, C1: Borea frigate}
  steps:
    - sail: {by: Avalon, ship: B1, to: C1}
    - event: {results: {C1: {postponed: true}}}
    - {sail: {by: Borea, ship: C1, to: D1}, refused: ship_busy}
    - lock: {}
    - expect: {battles: {C1: sea}}
    - event: {results: {C1: Borea}}
    - expect: {ship: {B1: Borea caravel, C1: Borea frigate}}
- case: clock-07
  about: A rain-out does not use up the attacker's time to choose.
  rulings: [T1, W6]
  <<: *foes
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - cancel_event: {}
    - press_on: {by: Avalon, at: C1}
    - lock: {}
    - expect: {battles: {C1: field}}
- case: lock-01
  about: An event's deadline is three days after the last event ended.
  rulings: [T2]
  <<: *plot
  steps:
    - event: {}
    - schedule: {days: 14}
    - wait: {hours: 71}
    - expect: {locked: false}
    - wait: {hours: 1}
    - expect: {locked: true}
- case: lock-02
  about: An event that comes sooner than three days has its deadline when it starts.
  rulings: [T2]
  <<: *plot
  steps:
    - event: {}
    - schedule: {days: 2}
    - wait: {hours: 47}
    - expect: {locked: false}
    - wait: {hours: 1}
    - expect: {locked: true}
- case: lock-03
  about: A club can give its liaisons five days instead of three.
  rulings: [T2]
  <<: *plot
  steps:
    - {settings: {lock_days: -1}, refused: bad_setting}
    - settings: {lock_days: 5}
    - event: {}
    - schedule: {days: 14}
    - wait: {hours: 119}
    - expect: {locked: false}
    - wait: {hours: 1}
    - expect: {locked: true}
- case: lock-04
  about: A deadline missed while the site was down waits 24 hours.
  rulings: [T2]
  <<: *plot
  steps:
    - event: {}
    - schedule: {days: 14}
    - wait: {hours: 100, site_down: true}
    - wait: {hours: 23}
    - expect: {locked: false}
    - wait: {hours: 1}
    - expect: {locked: true}
- case: lock-05
  about: A missed deadline does not wait past the event's start.
  rulings: [T2]
  <<: *plot
  steps:
    - event: {}
    - schedule: {days: 4}
    - wait: {hours: 90, site_down: true}
    - expect: {locked: false}
    - wait: {hours: 6}
    - expect: {locked: true}
- case: lock-06
  about: A war declared after the deadline is fought at the event after, even if the first is rained out.
  rulings: [T2, T1]
  <<: *foes
  steps:
    - lock: {}
    - cancel_event: {}
    - declare_war: {by: Avalon, at: B1}
    - expect: {battles: {}, at_war: []}
    - event: {}
    - lock: {}
    - expect: {battles: {B1: field}}
- case: order-01
  about: A choice runs out before parties march, so a search held up by the war is made that same day.
  rulings: [T3, S7, W7]
  map: h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
  steps:
    - search: {by: Borea, at: D1}
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - event: {}
    - expect: {owner: {D1: null}}
    - event: {}
    - expect: {owner: {D1: Borea}, at_war: []}
- case: order-02
  about: Ships move before rival searches are compared, so a landing party meets one that walked.
  rulings: [T3, S5, H2]
  map: h ~ ~ h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [F1]}}
  ships: {B1: Avalon caravel}
  steps:
    - search: {by: Borea, at: D1}
    - search: {by: Avalon, at: D1, ship: B1, landing: C1}
    - lock: {}
    - expect: {battles: {D1: search}}
- case: order-03
  about: A result is needed for every battle, and the event stays open until it has them.
  rulings: [T4]
  map: h h ~ h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
  contents: {B1: {monsters: true}, E1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: B1}
    - search: {by: Borea, at: E1}
    - {event: {results: {B1: Avalon}}, refused: results_missing}
    - {event: {results: {B1: Borea, E1: Borea}}, refused: bad_result}
    - event: {results: {B1: Avalon, E1: Borea}}
    - expect: {owner: {B1: Avalon, E1: Borea}}
- case: order-04
  about: An unopposed search has no battle, and so takes no result.
  rulings: [T4, S3]
  map: h h
  countries: *alone
  steps:
    - search: {by: Avalon, at: B1}
    - {event: {results: {B1: Avalon}}, refused: no_such_battle}
    - expect: {battles: {}, owner: {B1: null}}
- case: order-05
  about: Sea battles are settled before launches, so a new ship takes the berth where two sank.
  rulings: [T4, B6]
  map: h ~ ~ h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
  ships: {C1: Avalon caravel}
  steps:
    - build: {by: Avalon, asset: frigate, at: B1}
    - sail: {by: Avalon, ship: C1, to: B1}
    - event: {times: 2}
    - override_ship: {at: C1, ship: Borea caravel}
    - sail: {by: Borea, ship: C1, to: B1}
    - event: {results: {B1: {winner: null, sunk: [Avalon, Borea]}}}
    - expect: {ship: {B1: Avalon frigate, C1: null}}
- case: order-06
  about: A hex is transferred before building is done, so a tower due that day is lost.
  rulings: [T4, B7, X1]
  map: h h h
  countries: {Avalon: {land: [A1], gained: [B1]}, Borea: {land: [C1]}}
  steps:
    - build: {by: Avalon, asset: tower, at: B1}
    - event: {}
    - give_hex: {by: Avalon, to: Borea, at: B1}
    - event: {}
    - expect: {owner: {B1: Borea}, structure: {B1: null}, coffers: {Avalon: 62500}}
- case: refund-01
  about: A search withdrawn before the deadline is refunded in full, and after it not at all.
  rulings: [T5, S1]
  map: h h
  countries: *alone
  steps:
    - search: {by: Avalon, at: B1, size: 4}
    - expect: {coffers: {Avalon: 67500}}
    - withdraw: {by: Avalon, what: search}
    - expect: {coffers: {Avalon: 75000}}
    - search: {by: Avalon, at: B1}
    - lock: {}
    - withdraw: {by: Avalon, what: search}
    - event: {}
    - expect: {coffers: {Avalon: 70000}, owner: {B1: null}}
- case: refund-02
  about: What is declared after one event's deadline is refunded until its own deadline.
  rulings: [T5, T2]
  <<: *plot
  steps:
    - lock: {}
    - build: {by: Avalon, asset: fort, at: B1}
    - event: {}
    - withdraw: {by: Avalon, what: build}
    - expect: {coffers: {Avalon: 75000}}
- case: refund-03
  about: Pressing on is refunded if it is withdrawn before the deadline.
  rulings: [T5, W6]
  <<: *foes
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - press_on: {by: Avalon, at: C1}
    - withdraw: {by: Avalon, what: war}
    - expect: {coffers: {Avalon: 65000}}
- case: refund-04
  about: A search by sea is refunded with its fare, and the ship stays in port.
  rulings: [T5, H2]
  map: h ~ ~ h
  countries: *alone
  ships: {B1: Avalon caravel}
  steps:
    - search: {by: Avalon, at: D1, ship: B1, landing: C1}
    - withdraw: {by: Avalon, what: search}
    - event: {}
    - expect: {coffers: {Avalon: 75000}, ship: {B1: Avalon caravel}}
- case: refund-05
  about: A country can spend its last stone, and no more.
  rulings: [T5, M1]
  map: h h h
  countries: {Avalon: {land: [A1], coffers: 5000}, Borea: {land: [C1], coffers: 4999}}
  steps:
    - {search: {by: Borea, at: B1}, refused: insufficient_funds}
    - search: {by: Avalon, at: B1}
    - expect: {coffers: {Avalon: 0, Borea: 4999}}
- case: slot-01
  about: A search bars a war, a hex transfer and both moves.
  rulings: [T6]
  <<: &busy
    map: h h h h
    countries: {Avalon: {land: [B1], gained: [C1]}, Borea: {land: [D1]}}
    hexes: {C1: {structure: castle}}
  steps:
    - search: {by: Avalon, at: A1}
    - {declare_war: {by: Avalon, at: D1}, refused: land_event_taken}
    - {give_hex: {by: Avalon, to: Borea, at: C1}, refused: land_event_taken}
    - {move_capitol: {by: Avalon, to: C1}, refused: land_event_taken}
    - {move_treasury: {by: Avalon, to: C1}, refused: land_event_taken}
- case: slot-02
  about: A Treasury move takes the Land Event, and so does a declaration of war.
  rulings: [T6]
  <<: *busy
  steps:
    - move_treasury: {by: Avalon, to: C1}
    - {search: {by: Avalon, at: A1}, refused: land_event_taken}
    - withdraw: {by: Avalon, what: move}
    - declare_war: {by: Avalon, at: D1}
    - {search: {by: Avalon, at: A1}, refused: land_event_taken}
- case: slot-03
  about: Building, money and an empty ship leave the Land Event free.
  rulings: [T6]
  map: h h h ~ ~ h
  countries: {Avalon: {land: [B1, C1]}, Borea: {land: [F1]}}
  ships: {D1: Avalon caravel}
  steps:
    - build: {by: Avalon, asset: tower, at: C1}
    - send_money: {by: Avalon, to: Borea, stones: 500}
    - sail: {by: Avalon, ship: D1, to: E1}
    - search: {by: Avalon, at: A1}
    - event: {}
    - expect: {owner: {A1: Avalon}, ship: {E1: Avalon caravel}, coffers: {Avalon: 57000}}
- case: slot-04
  about: A country whose search is waiting can still counterattack.
  rulings: [T6, W7, S7]
  map: h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - search: {by: Borea, at: D1}
    - event: {results: {B1: Avalon}}
    - cease: {by: Avalon}
    - counterattack: {by: Borea, at: B1}
    - event: {results: {B1: Borea}}
    - expect: {owner: {B1: Borea, D1: null}, at_war: []}
    - event: {}
    - expect: {owner: {D1: Borea}, coffers: {Borea: 67500}}
- case: player-01
  about: A player who fights in two Land Events on one day is flagged at both.
  rulings: [T7]
  map: h h ~ h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
  contents: {B1: {monsters: true}, E1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: B1}
    - search: {by: Borea, at: E1}
    - lock: {}
    - muster: {at: B1, attackers: [3, 0], fighters: [Avalon Mage]}
    - expect: {flagged: []}
    - muster: {at: E1, attackers: [2, 1], fighters: [Avalon Mage]}
    - expect: {flagged: [B1, E1]}
- case: player-02
  about: A player who takes part as another character than the one checked in is flagged.
  rulings: [T7]
  map: h h
  countries: *alone
  people: {Wren: Avalon scout 5 as Avalon Mage}
  contents: {B1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: B1}
    - lock: {}
    - check_in: {people: [Avalon Ranger, Avalon Mage]}
    - muster: {at: B1, attackers: [2, 0], fighters: [Avalon Mage]}
    - expect: {flagged: []}
    - muster: {at: B1, attackers: [2, 0], fighters: [Wren]}
    - expect: {flagged: [B1]}
- case: lock-07
  about: An event that is rained out has no deadline when its day comes.
  rulings: [T1, T2]
  <<: *plot
  steps:
    - cancel_event: {}
    - wait: {hours: 1}
    - expect: {locked: false}
