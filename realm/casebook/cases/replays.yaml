- case: replay-01
  about: A correction never drops a coin withdrawal, and the shortfall is written off.
  rulings: [M6, W8]
  <<: &capitol {map: h h, countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}}}
  club_coinage: 100000
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - event: {results: {B1: Borea}}
    - withdraw_coin: {by: Borea, stones: 4000}
    - {strike: {country: Borea, what: hand_over_coin}, refused: not_correctable}
    - correct: {event: 2, results: {B1: Avalon}}
    - expect: {coffers: {Avalon: 140000, Borea: 0}, trapped: [Borea], written_off: 4000}
- case: replay-02
  about: A battle that a correction brings about is postponed until it is fought.
  rulings: [T1, W5]
  <<: *capitol
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Borea}}
    - event: {}
    - correct: {event: 1, results: {B1: Avalon}}
    - lock: {}
    - expect: {battles: {B1: siege}, coffers: {Borea: 75000}}
- case: replay-03
  about: Undoing a sack returns the coffers, and drops what the loot had bought.
  rulings: [W8, T5]
  map: h h h
  countries: {Avalon: {land: [C1, B1]}, Borea: {land: [A1]}}
  steps:
    - declare_war: {by: Avalon, at: A1}
    - event: {times: 2, results: {A1: Avalon}}
    - build: {by: Avalon, asset: castle, at: B1}
    - correct: {event: 2, results: {A1: Borea}}
    - expect: {coffers: {Avalon: 65000, Borea: 75000}, trapped: [], wars: []}
    - build: {by: Avalon, asset: tower, at: B1}
- case: replay-04
  about: A correction can itself be corrected.
  rulings: [W4]
  map: h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - {correct: {event: 1, results: {B1: {bouts: [Borea]}}}, refused: bad_result}
    - correct: {event: 1, results: {B1: Borea}}
    - correct: {event: 1, results: {B1: Avalon}}
    - expect: {owner: {B1: Avalon}, at_war: [Avalon, Borea]}
- case: replay-05
  about: A transfer of money that is struck out never happened.
  rulings: [M5]
  <<: *capitol
  steps:
    - send_money: {by: Avalon, to: Borea, stones: 9000}
    - event: {}
    - send_money: {by: Avalon, to: Borea, stones: 500}
    - strike: {country: Avalon, what: send_money}
    - expect: {coffers: {Avalon: 74500, Borea: 75500}}
- case: replay-06
  about: Striking out a search gives its hex to the rival who had gone home.
  rulings: [S5]
  map: h h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
  contents: {B1: {mine: 900}}
  steps:
    - search: {by: Avalon, at: B1}
    - search: {by: Borea, at: B1}
    - event: {}
    - strike: {country: Avalon, what: search}
    - expect: {owner: {B1: Borea}, mine: {B1: 900}, coffers: {Avalon: 75000, Borea: 70000}}
- case: replay-07
  about: A correction replays each declaration at the price of its day.
  rulings: [B9]
  map: h h h
  countries: {Avalon: {land: [A1, B1]}}
  contents: {C1: {monsters: true}}
  steps:
    - search: {by: Avalon, at: C1}
    - event: {results: {C1: Avalon}}
    - build: {by: Avalon, asset: tower, at: B1}
    - change_asset: {asset: tower, cost: 30000}
    - correct: {event: 1, results: {C1: {winner: null}}}
    - expect: {coffers: {Avalon: 57500}, owner: {C1: null}}
- case: override-01
  about: The Marshall can set a hex or the coffers right, with a reason, but never below nothing.
  rulings: [M1, M3]
  map: h h
  countries: {Avalon: {land: [A1]}}
  steps:
    - {override_hex: {at: B1, owner: Avalon, reason: ""}, refused: reason_needed}
    - {override_coffers: {country: Avalon, stones: -1}, refused: bad_amount}
    - override_hex: {at: B1, owner: Avalon, settlement: town}
    - override_coffers: {country: Avalon, stones: 100}
    - settle: {}
    - expect: {coffers: {Avalon: 12600}}
- case: override-02
  about: The Marshall can set a war to a stage, but not to a march with no party.
  rulings: [W9, W5]
  map: h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - {override_war: {between: [Avalon, Borea], stage: march, at: B1}, refused: bad_stage}
    - override_war: {between: [Avalon, Borea], stage: trapped, at: C1}
    - lock: {}
    - expect: {trapped: [Borea], battles: {C1: reverse_siege}}
