- case: invasion-01
  about: A war is public at once, and the defender is told where.
  rulings: [W1]
  <<: &foes {map: h h h h, countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}}}
  steps:
    - {declare_war: {by: Avalon, at: A1}, refused: not_enemy_hex}
    - declare_war: {by: Avalon, at: B1}
    - expect: {wars: [Avalon on Borea], told: {Borea: will attack B1}}
- case: invasion-02
  about: A feint by sea has its fare back, but never the 10,000.
  rulings: [W1, T5, H2]
  map: h ~ h
  countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}}
  ships: {B1: Avalon caravel}
  steps:
    - declare_war: {by: Avalon, at: C1, ship: B1, landing: B1}
    - expect: {coffers: {Avalon: 60000}}
    - withdraw: {by: Avalon, what: war}
    - expect: {coffers: {Avalon: 65000}, wars: []}
- case: invasion-03
  about: Nobody is at war until the deadline for the first battle's event, though the defender cannot declare back.
  rulings: [W2, V1]
  map: h m m h h
  countries: {Avalon: {land: [A1]}, Borea: {land: [E1, D1]}}
  steps:
    - declare_war: {by: Avalon, at: D1}
    - event: {}
    - expect: {at_war: []}
    - {declare_war: {by: Borea, at: A1}, refused: at_war}
    - lock: {}
    - expect: {at_war: [Avalon, Borea], battles: {D1: field}}
- case: invasion-04
  about: A defender may declare on a third country before the deadline for its first battle, and not after.
  rulings: [W2]
  <<: &three {map: h h h h h, countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}, Cymru: {land: [E1, D1]}}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - declare_war: {by: Borea, at: D1}
    - event: {results: {B1: Avalon, D1: Cymru}}
    - {declare_war: {by: Borea, at: D1}, refused: at_war}
- case: invasion-05
  about: Two wins end a battle, and only its two sides win bouts.
  rulings: [W4]
  <<: *three
  steps:
    - declare_war: {by: Avalon, at: B1}
    - {event: {results: {B1: {bouts: [Avalon]}}}, refused: bad_result}
    - {event: {results: {B1: {bouts: [Avalon, Avalon, Borea]}}}, refused: bad_result}
    - {event: {results: {B1: {bouts: [Avalon, Avalon, Avalon]}}}, refused: bad_result}
    - {event: {results: {B1: {bouts: [Avalon, Cymru, Avalon]}}}, refused: bad_result}
    - event: {results: {B1: {bouts: [Borea, Avalon, Avalon]}}}
    - expect: {owner: {B1: Avalon}}
- case: invasion-06
  about: A side that does not show forfeits, and if neither shows the battle is postponed.
  rulings: [W4]
  <<: *foes
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: {absent: [Avalon, Borea]}}}
    - expect: {owner: {B1: Borea}, at_war: [Avalon, Borea]}
    - event: {results: {B1: {absent: [Borea]}}}
    - press_on: {by: Avalon, at: C1}
    - event: {results: {C1: {absent: [Avalon]}}}
    - expect: {owner: {B1: Avalon, C1: Borea}}
- case: invasion-07
  about: Pressing on needs one of the defender's hexes, a way to it, and 7,500 stones.
  rulings: [W6]
  map: h h h h h
  countries: {Avalon: {land: [A1], coffers: 17499}, Borea: {land: [D1, C1, B1]}, Cymru: {land: [E1]}}
  steps:
    - declare_war: {by: Avalon, at: B1}
    - event: {results: {B1: Avalon}}
    - {press_on: {by: Avalon, at: E1}, refused: not_enemy_hex}
    - {press_on: {by: Avalon, at: D1}, refused: no_route}
    - {press_on: {by: Avalon, at: C1}, refused: insufficient_funds}
- case: invasion-08
  about: An attacker that does nothing by the deadline has stopped, and the defender has until the next one.
  rulings: [W6, W7]
  <<: *foes
  steps:
    - &declare {declare_war: {by: Avalon, at: B1}}
    - &take {event: {results: {B1: Avalon}}}
    - lock: {}
    - {press_on: {by: Avalon, at: C1}, refused: not_your_move}
    - event: {}
    - counterattack: {by: Borea, at: B1}
    - event: {results: {B1: Borea}}
    - expect: {owner: {B1: Borea}, wars: []}
- case: invasion-09
  about: An attacker that stops early does not shorten the defender's time.
  rulings: [W7]
  <<: *foes
  steps:
    - *declare
    - *take
    - cease: {by: Avalon}
    - event: {}
    - expect: {at_war: [Avalon, Borea]}
    - lock: {}
    - expect: {at_war: []}
- case: invasion-10
  about: A choice opened by the attacker's defeat runs out at the next deadline.
  rulings: [W7]
  <<: *foes
  steps:
    - *declare
    - *take
    - press_on: {by: Avalon, at: C1}
    - event: {results: {C1: Borea}}
    - expect: {at_war: [Avalon, Borea]}
    - lock: {}
    - expect: {at_war: [], owner: {B1: Avalon}}
    - {counterattack: {by: Borea, at: B1}, refused: not_your_move}
- case: invasion-11
  about: A defender that declines ends the war, and may then declare its own.
  rulings: [W7]
  <<: *foes
  steps:
    - *declare
    - *take
    - {cease: {by: Borea}, refused: not_your_move}
    - cease: {by: Avalon}
    - cease: {by: Borea}
    - expect: {wars: [], owner: {B1: Avalon}}
    - declare_war: {by: Borea, at: B1}
    - expect: {coffers: {Borea: 65000}}
- case: invasion-12
  about: A counterattack must reach its hex, and a defender that does nothing after a victory ends the war.
  rulings: [W6, W7]
  <<: *foes
  steps:
    - *declare
    - *take
    - press_on: {by: Avalon, at: C1}
    - event: {results: {C1: Avalon}}
    - cease: {by: Avalon}
    - {counterattack: {by: Borea, at: B1}, refused: no_route}
    - counterattack: {by: Borea, at: C1}
    - event: {results: {C1: Borea}}
    - {press_on: {by: Avalon, at: C1}, refused: not_your_move}
    - lock: {}
    - expect: {wars: [], owner: {B1: Avalon, C1: Borea}}
- case: invasion-13
  about: A hex lost in an earlier war cannot be counterattacked in this one.
  rulings: [W7, W11]
  <<: *foes
  steps:
    - *declare
    - *take
    - make_peace: {between: [Avalon, Borea]}
    - declare_war: {by: Avalon, at: C1}
    - event: {results: {C1: Avalon}}
    - cease: {by: Avalon}
    - {counterattack: {by: Borea, at: B1}, refused: not_lost_hex}
- case: invasion-14
  about: Peace needs both sides, and calls off a battle that is due.
  rulings: [W11]
  <<: *foes
  steps:
    - *declare
    - lock: {}
    - offer_peace: {by: Borea, to: Avalon}
    - offer_peace: {by: Borea, to: Avalon}
    - expect: {battles: {B1: field}}
    - offer_peace: {by: Avalon, to: Borea}
    - expect: {battles: {}, wars: [], owner: {B1: Borea}, coffers: {Avalon: 65000}}
- case: invasion-15
  about: A standing order presses on as soon as the hex is taken, and is paid for then.
  rulings: [W6]
  <<: *foes
  steps:
    - *declare
    - standing_order: {by: Avalon, targets: [C1]}
    - expect: {coffers: {Avalon: 65000}}
    - *take
    - lock: {}
    - expect: {coffers: {Avalon: 57500}, battles: {C1: field}}
- case: invasion-16
  about: A standing order to counterattack is carried out when the attacker does nothing.
  rulings: [W7]
  <<: *foes
  steps:
    - *declare
    - standing_order: {by: Borea}
    - *take
    - event: {}
    - lock: {}
    - expect: {coffers: {Borea: 72500}, battles: {B1: field}}
- case: invasion-17
  about: A standing order that cannot be paid leaves the choice open.
  rulings: [W6, T5]
  map: h h h h
  countries: {Avalon: {land: [A1], coffers: 10000}, Borea: {land: [D1, C1, B1]}}
  steps:
    - *declare
    - standing_order: {by: Avalon, targets: [C1]}
    - *take
    - send_money: {by: Borea, to: Avalon, stones: 7500}
    - press_on: {by: Avalon, at: C1}
- case: muster-01
  about: Defenders field all their surcoats, but no allies once they outnumber the attackers.
  rulings: [W10]
  <<: *foes
  steps:
    - *declare
    - lock: {}
    - {muster: {at: B1, attackers: [3, 2], defenders: [9, 1]}, refused: over_strength}
    - muster: {at: B1, attackers: [3, 2], defenders: [9, 0]}
- case: muster-02
  about: In a counterattack it is the defender who may double its surcoats.
  rulings: [W10, W7]
  <<: *foes
  steps:
    - *declare
    - *take
    - cease: {by: Avalon}
    - counterattack: {by: Borea, at: B1}
    - lock: {}
    - {muster: {at: B1, attackers: [4, 4], defenders: [6, 3]}, refused: over_strength}
    - muster: {at: B1, attackers: [4, 4], defenders: [6, 2]}
    - expect: {attacking: {B1: Borea}}
- case: muster-03
  about: The Marshall can record a muster that broke the limit, with a reason.
  rulings: [W10]
  <<: *foes
  steps:
    - *declare
    - lock: {}
    - {muster: {at: B1, attackers: [2, 5], override: " "}, refused: reason_needed}
    - muster: {at: B1, attackers: [2, 5], override: Both sides agreed}
- case: relic-01
  about: A relic stays with its first wielder, and the winners of the last bout claim it for the day.
  rulings: [W12]
  <<: *foes
  steps:
    - add_relic: {relic: Horn}
    - *declare
    - lock: {}
    - wield: {at: B1, relic: Horn, wielder: Borea Fighter}
    - {wield: {at: B1, relic: Horn, wielder: Avalon Fighter}, refused: relic_taken}
    - event: {results: {B1: {bouts: [Borea, Avalon, Avalon], relics: [Horn]}}}
    - expect: {claimed: {Horn: Avalon}}
- case: relic-02
  about: A relic that nobody claims stays as it was.
  rulings: [W12]
  <<: *foes
  steps:
    - add_relic: {relic: Horn}
    - *declare
    - lock: {}
    - wield: {at: B1, relic: Horn, wielder: Borea Fighter}
    - *take
    - expect: {claimed: {Horn: null}}
