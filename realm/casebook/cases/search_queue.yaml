- case: queued-01
  about: A queued search that is no longer legal is dropped, and the next is declared at once.
  rulings: [T9]
  map: &strip h h h h h
  countries: &pair {Avalon: {land: [A1]}, Borea: {land: [E1]}}
  steps:
    - queue_search: {by: Avalon, at: D1}
    - queue_search: {by: Avalon, at: B1}
    - search: {by: Borea, at: D1}
    - event: {}
    - expect: {coffers: {Avalon: 70000}, queued_searches: {Avalon: []}}
    - event: {}
    - expect: {owner: {B1: Avalon, D1: Borea}}
- case: queued-02
  about: The queue of builds is paid first, and a search that is then unaffordable holds up the rest.
  rulings: [T9, B3]
  map: *strip
  countries: {Avalon: {land: [A1, B1], coffers: 15000}, Borea: {land: [E1]}}
  steps:
    - queue_search: {by: Avalon, at: C1, size: 7}
    - queue_search: {by: Avalon, at: D1}
    - queue_build: {by: Avalon, asset: tower, at: B1}
    - event: {}
    - expect: {queue: {Avalon: []}, queued_searches: {Avalon: [C1, D1]}}
    - send_money: {by: Borea, to: Avalon, stones: 15000}
    - event: {}
    - expect: {queued_searches: {Avalon: [D1]}}
- case: queued-03
  about: A queued search waits through a war, and is declared at the end of the event at which the war ends.
  rulings: [T9, W2]
  map: *strip
  countries: {Avalon: {land: [B1, C1]}, Borea: {land: [D1]}}
  steps:
    - declare_war: {by: Borea, at: C1}
    - lock: {}
    - queue_search: {by: Avalon, at: A1}
    - event: {results: {C1: {postponed: true}}}
    - expect: {coffers: {Avalon: 75000}, queued_searches: {Avalon: [A1]}}
    - event: {results: {C1: Avalon}}
    - expect: {coffers: {Avalon: 70000}, queued_searches: {Avalon: []}}
- case: queued-04
  about: A search that could never be declared cannot be queued.
  rulings: [T9, S1, S2]
  map: h h h ~ h
  countries: {Avalon: {land: [A1]}}
  people: {Wren: Avalon ranger 1}
  steps:
    - {queue_search: {by: Avalon, at: A1}, refused: hex_owned}
    - {queue_search: {by: Avalon, at: D1}, refused: not_land}
    - {queue_search: {by: Avalon, at: B1, leader: Wren}, refused: leader_unqualified}
    - {queue_search: {by: Avalon, at: E1}, refused: no_route}
- case: queued-05
  about: A search can be taken out of the queue, or recalled with a refund once it has been declared.
  rulings: [T9, T5]
  map: *strip
  countries: *pair
  steps:
    - queue_search: {by: Avalon, at: B1}
    - queue_search: {by: Avalon, at: C1}
    - withdraw: {by: Avalon, what: queued_search}
    - expect: {queued_searches: {Avalon: [C1]}}
    - event: {}
    - withdraw: {by: Avalon, what: search}
    - expect: {coffers: {Avalon: 75000}, queued_searches: {Avalon: []}}
- case: queued-06
  about: A search can be queued from land that an earlier search will win overseas.
  rulings: [T9, H2]
  map: h ~ h h
  countries: {Avalon: {land: [A1]}}
  ships: {B1: Avalon caravel}
  people: {Robin: Avalon ranger 3}
  steps:
    - queue_search: {by: Avalon, at: C1, ship: B1}
    - queue_search: {by: Avalon, at: D1, leader: Robin}
    - event: {}
    - event: {}
    - event: {}
    - expect: {owner: {C1: Avalon, D1: Avalon}, coffers: {Avalon: 60000}}
