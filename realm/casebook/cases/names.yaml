- case: name-01
  about: An owner names, renames and clears a hex for nothing, even while its Land Event is in use.
  rulings: [B10]
  <<: &neighbours
    map: h h h h h
    countries: {Avalon: {land: [B1], gained: [C1], coffers: 100000}, Borea: {land: [D1]}}
  steps:
    - search: {by: Avalon, at: A1}
    - name_hex: {by: Avalon, at: C1, name: Old Wood}
    - name_hex: {by: Avalon, at: C1, name: "  Elder   Wood "}
    - expect: {name: {C1: Elder Wood}, coffers: {Avalon: 95000}}
    - {name_hex: {by: Borea, at: C1, name: Ours}, refused: not_your_hex}
    - {name_hex: {by: Avalon, at: C1, name: The Very Old Wood by the Waters}, refused: bad_name}
    - {name_hex: {by: Avalon, at: C1, name: Fort D1}, refused: bad_name}
    - name_hex: {by: Avalon, at: C1}
    - expect: {name: {C1: null}}
    - {name_hex: {by: Avalon, at: C1}, refused: no_name}
- case: name-02
  about: A name passes with its hex to a new owner, and is lost when nobody owns the hex.
  rulings: [B10, X1]
  <<: *neighbours
  steps:
    - name_hex: {by: Avalon, at: C1, name: Old Wood}
    - give_hex: {by: Avalon, to: Borea, at: C1}
    - event: {}
    - expect: {owner: {C1: Borea}, name: {C1: Old Wood}}
    - name_hex: {by: Borea, at: C1, name: New Wood}
    - override_hex: {at: C1}
    - override_hex: {at: C1, owner: Borea}
    - expect: {name: {C1: null}}
- case: name-03
  about: An officer removes a name, and its owner is told why.
  rulings: [B10]
  <<: *neighbours
  steps:
    - name_hex: {by: Avalon, at: C1, name: Borea Stinks}
    - remove_hex_name: {at: C1, reason: It is unkind}
    - expect: {name: {C1: null}, told: {Avalon: It is unkind}}
- case: name-04
  about: A correction keeps the names of hexes, unless it takes a hex from the country that named it.
  rulings: [B10, T4]
  <<: *neighbours
  steps:
    - name_hex: {by: Avalon, at: C1, name: Old Wood}
    - give_hex: {by: Avalon, to: Borea, at: C1}
    - event: {}
    - name_hex: {by: Borea, at: C1, name: New Wood}
    - name_hex: {by: Borea, at: D1, name: Northgate}
    - strike: {country: Borea, what: accept_offer}
    - expect: {owner: {C1: Avalon}, name: {C1: Old Wood, D1: Northgate}}
