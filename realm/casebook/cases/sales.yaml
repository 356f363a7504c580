- case: offer-01
  about: An offer that is not accepted passes nothing.
  rulings: [X1]
  <<: &traders
    map: h h h h h
    countries: {Avalon: {land: [B1], gained: [C1]}, Borea: {land: [D1]}}
  steps:
    - offer_hex: {by: Avalon, to: Borea, at: C1}
    - event: {}
    - expect: {owner: {C1: Avalon}}
- case: offer-02
  about: A hex passes with its settlement and mine, and can be given back.
  rulings: [X1]
  <<: *traders
  hexes: {C1: {settlement: town, mine: 1200}}
  steps:
    - &give {give_hex: {by: Avalon, to: Borea, at: C1}}
    - {search: {by: Avalon, at: A1}, refused: land_event_taken}
    - event: {}
    - expect: {owner: {C1: Borea}, settlement: {C1: town}, mine: {C1: 1200}}
    - give_hex: {by: Borea, to: Avalon, at: C1}
- case: offer-03
  about: A hex accepted after the deadline passes at the end of the event after.
  rulings: [X1, T2]
  <<: *traders
  steps:
    - lock: {}
    - *give
    - event: {}
    - expect: {owner: {C1: Avalon}}
    - event: {}
    - expect: {owner: {C1: Borea}}
- case: offer-04
  about: A country that is searching cannot accept a hex, and the offer holds the giver's Land Event.
  rulings: [X1, T6]
  <<: *traders
  steps:
    - search: {by: Borea, at: E1}
    - offer_hex: {by: Avalon, to: Borea, at: C1}
    - {accept: {by: Borea, at: C1}, refused: land_event_taken}
    - {search: {by: Avalon, at: A1}, refused: land_event_taken}
    - withdraw: {by: Avalon, what: offer}
    - search: {by: Avalon, at: A1}
- case: offer-05
  about: A Capitol that has moved to gained land cannot be given away, nor can its old site.
  rulings: [X1]
  <<: *traders
  hexes: {C1: {structure: castle}}
  steps:
    - move_capitol: {by: Avalon, to: C1, treasury_stays: true}
    - event: {}
    - {<<: *give, refused: seat_of_power}
    - {give_hex: {by: Avalon, to: Borea, at: B1}, refused: original_hex}
- case: offer-06
  about: A conqueror may give away another country's founding hex.
  rulings: [X1, X2]
  map: h h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - {give_hex: {by: Avalon, to: Borea, at: B1}, refused: at_war}
    - make_peace: {between: [Avalon, Borea]}
    - give_hex: {by: Avalon, to: Borea, at: B1}
    - event: {}
    - expect: {owner: {B1: Borea}}
- case: offer-07
  about: A giver's own declaration of war voids its transfer and takes the Land Event.
  rulings: [X2]
  <<: &trio
    map: h h h h
    countries: {Avalon: {land: [B1], gained: [C1]}, Borea: {land: [D1]}, Cymru: {land: [A1]}}
  steps:
    - *give
    - declare_war: {by: Avalon, at: A1}
    - {<<: *give, refused: at_war}
    - event: {results: {A1: Cymru}}
    - expect: {owner: {C1: Avalon}}
- case: offer-08
  about: A war declared after the deadline still voids a transfer, and the price comes back.
  rulings: [X2, X6]
  <<: *trio
  steps:
    - give_hex: {by: Avalon, to: Borea, at: C1, price: 8000}
    - lock: {}
    - declare_war: {by: Cymru, at: B1}
    - event: {}
    - expect: {owner: {C1: Avalon}, coffers: {Avalon: 75000, Borea: 75000}}
- case: offer-09
  about: A ship can be given in war.
  rulings: [X3, X2]
  <<: &harbour
    map: h h ~ ~ h
    countries: {Avalon: {land: [B1]}, Borea: {land: [E1]}, Cymru: {land: [A1]}}
    ships: {C1: Avalon caravel}
  steps:
    - declare_war: {by: Cymru, at: B1}
    - give_ship: {by: Avalon, to: Borea, at: C1}
    - event: {results: {B1: Cymru}}
    - expect: {ship: {C1: Borea caravel}}
- case: offer-10
  about: Only its owner offers a ship, and it passes only once accepted.
  rulings: [X3]
  <<: *harbour
  steps:
    - {offer_ship: {by: Borea, to: Cymru, at: C1}, refused: not_your_ship}
    - offer_ship: {by: Avalon, to: Borea, at: C1}
    - event: {}
    - expect: {ship: {C1: Avalon caravel}}
    - accept: {by: Borea, at: C1}
    - event: {}
    - expect: {ship: {C1: Borea caravel}}
- case: sale-01
  about: The buyer pays on accepting, and the seller is paid when the hex passes.
  rulings: [X6]
  <<: *traders
  steps:
    - offer_hex: {by: Avalon, to: Borea, at: C1, price: 10000}
    - expect: {coffers: {Borea: 75000}}
    - accept: {by: Borea, at: C1}
    - expect: {coffers: {Avalon: 75000, Borea: 65000}}
    - event: {}
    - expect: {coffers: {Avalon: 85000, Borea: 65000}, owner: {C1: Borea}}
- case: sale-02
  about: A price counts toward the buyer's quarter.
  rulings: [X6, M5]
  <<: *harbour
  steps:
    - {give_ship: {by: Avalon, to: Borea, at: C1, price: 18751}, refused: over_transfer_cap}
    - {give_ship: {by: Avalon, to: Borea, at: C1, price: -1}, refused: bad_amount}
    - give_ship: {by: Avalon, to: Borea, at: C1, price: 18750}
    - {send_money: {by: Borea, to: Cymru, stones: 1}, refused: over_transfer_cap}
    - event: {}
    - expect: {coffers: {Avalon: 93750, Borea: 56250}}
- case: sale-03
  about: A ship captured on the day of its sale is not delivered, and the price comes back.
  rulings: [X6, X3, T4]
  <<: *harbour
  ships: {C1: Avalon caravel, D1: Cymru frigate}
  steps:
    - give_ship: {by: Avalon, to: Borea, at: C1, price: 5000}
    - sail: {by: Cymru, ship: D1, to: C1}
    - event: {results: {C1: Cymru}}
    - expect: {ship: {C1: Cymru frigate, D1: Cymru caravel}, coffers: {Avalon: 75000, Borea: 75000}}
- case: sale-04
  about: A sale withdrawn before the deadline returns the price.
  rulings: [X6, T5]
  <<: *traders
  steps:
    - give_hex: {by: Avalon, to: Borea, at: C1, price: 10000}
    - withdraw: {by: Borea, what: offer}
    - event: {}
    - expect: {coffers: {Avalon: 75000, Borea: 75000}, owner: {C1: Avalon}}
- case: sale-05
  about: A sold ship fights for its seller first, who keeps the prize.
  rulings: [T4, X3, H4]
  <<: *harbour
  ships: {C1: Avalon caravel, D1: Cymru frigate}
  steps:
    - give_ship: {by: Avalon, to: Borea, at: C1}
    - sail: {by: Cymru, ship: D1, to: C1}
    - event: {results: {C1: Avalon}}
    - expect: {ship: {C1: Borea caravel, D1: Avalon frigate}}
- case: sale-06
  about: A price that comes back no longer counts toward the quarter.
  rulings: [X6, M5]
  <<: *traders
  steps:
    - give_hex: {by: Avalon, to: Borea, at: C1, price: 18750}
    - withdraw: {by: Avalon, what: offer}
    - send_money: {by: Borea, to: Avalon, stones: 18750}
