# Rules that the browser's scripts repeat, so that a page answers at once and with no signal.
# test_python.py and test_javascript.py both check every row.

hex_names: # What was typed, and its [column, row, name]. It is null for what is not a hex.
  - [C5, [3, 5, C5]]
  - [" c 5 ", [3, 5, C5]]
  - ["0305", [3, 5, C5]]
  - ["305", [3, 5, C5]]
  - ["3,5", [3, 5, C5]]
  - ["3.5", [3, 5, C5]]
  - ["3;5", [3, 5, C5]]
  - ["027100", [27, 100, AA100]]
  - ["26,1", [26, 1, Z1]]
  - ["702,1", [702, 1, ZZ1]]
  - ["703,1", [703, 1, AAA1]]
  - ["0,0", [0, 0, W-A0]]
  - ["-26,-2", [-26, -2, W-AA-2]]
  - [w-b-1, [-1, -1, W-B-1]]
  - [W-1, [23, -1, W-1]]
  - ["", null]
  - [C, null]
  - ["35", null]
  - [5C, null]
  - [ABCDE1, null]
  - [A1234567, null]
  - ["1,1234567", null]
  - ["٣,٥", null]

hexes: # A stagger, a hex, its centre on the sheet, and the hexes that touch it.
  - [even_columns, C3, [180, 210], [B2, B3, C2, C4, D2, D3]]
  - [even_columns, B2, [120, 175], [A2, A3, B1, B3, C2, C3]]
  - [even_columns, W-A0, [0, 35], [W-B0, W-B1, W-A-1, W-A1, A0, A1]]
  - [odd_columns, C3, [180, 245], [B3, B4, C2, C4, D3, D4]]
  - [odd_columns, W-B1, [-60, 105], [W-C1, W-C2, W-B0, W-B2, W-A1, W-A2]]
  - [even_rows, C3, [210, 180], [B2, B3, B4, C2, C4, D3]]
  - [even_rows, B2, [175, 120], [A2, B1, B3, C1, C2, C3]]
  - [odd_rows, C3, [245, 180], [B3, C2, C4, D2, D3, D4]]
  - [odd_rows, A-1, [105, -60], [W-A-1, A-2, A0, B-2, B-1, B0]]

# Each battle is a case, played up to its lock. `terms` is what its page tells the script about
# the side that is counted. A row is that side's [surcoats, allies], the attackers' (or null where
# the side itself attacks), the allies that it may bring, and the heads that it has too many.
musters:
  attackers:
    case: &field
      map: h h h
      countries: {Avalon: {land: [A1]}, Borea: {land: [C1], gained: [B1]}}
      steps: [declare_war: {by: Avalon, at: B1}, lock: {}]
    terms: {allies: equal, extra: 0, most: null}
    rows:
      - [[5, 0], null, 5, 0]
      - [[5, 5], null, 5, 0]
      - [[5, 7], null, 5, 2]
      - [[0, 1], null, 0, 1]
  attackers with two allies for each surcoat:
    case:
      <<: *field
      steps: [settings: {allies_per_surcoat: 2}, declare_war: {by: Avalon, at: B1}, lock: {}]
    terms: {allies: equal, ratio: 2, extra: 0, most: null}
    rows:
      - [[5, 10], null, 10, 0]
      - [[5, 11], null, 10, 1]
  defenders:
    case: *field
    terms: {allies: match, extra: 0, most: null}
    rows:
      - [[4, 6], [6, 4], 6, 0]
      - [[4, 7], [6, 4], 6, 1]
      - [[10, 0], [6, 4], 0, 0]
      - [[12, 1], [6, 4], 0, 1]
  defenders of a castle:
    case:
      map: h h h
      countries: {Avalon: {land: [A1]}, Borea: {land: [B1, C1]}}
      steps: [declare_war: {by: Avalon, at: B1}, event: {results: {B1: Avalon}}, lock: {}]
    terms: {allies: match, extra: 7, most: null}
    rows:
      - [[9, 7], [3, 0], 7, 0]
      - [[9, 8], [3, 0], 7, 1]
      - [[3, 12], [4, 4], 12, 0]
      - [[3, 15], [4, 4], 12, 3]
  search party:
    case:
      map: h h h
      countries: {Avalon: {land: [A1]}}
      contents: {B1: {monsters: Wyverns}}
      steps: [search: {by: Avalon, at: B1, size: 5}, lock: {}]
    terms: {allies: "", extra: 0, most: 5}
    rows:
      - [[1, 4], null, 4, 0]
      - [[1, 5], null, 4, 1]
      - [[6, 0], null, 0, 1]
  crew:
    case:
      map: |
        h h h h
        ~ ~ ~ ~
      countries: {Avalon: {land: [A1]}, Borea: {land: [D1], gained: [C1]}}
      ships: {A2: Avalon caravel}
      steps: [declare_war: {by: Avalon, at: C1, ship: A2}, lock: {}]
    terms: {allies: equal, extra: 0, most: 10}
    rows:
      - [[4, 4], null, 4, 0]
      - [[4, 5], null, 4, 1]
      - [[7, 3], null, 3, 0]
      - [[7, 4], null, 3, 1]
      - [[12, 0], null, 0, 2]

folded_names: # A name, and how it is searched.
  - [Zoë O’Brien, zoe obrien]
  - [" Anne - Marie  Smith ", anne marie smith]
  - [Ælfrēd Þórðarson, aelfred thordarson]
  - [Łukasz Đỗ Søren Œil Ħal, lukasz do soren oeil hal]
  - [O´Brien d′Arc, obrien darc]
  - [Straße, strasse]
  - [İpek Işık, ipek isik]
  - [Οδυσσέας, οδυσσεασ]
  - [Ｆｕｌｌ ﬁt, full fit]
  - [किरण, किरण]
  - [שָׁלוֹם, שלום]

word_counts: # An incantation, and its words.
  - ["", 0]
  - ["— … !", 0]
  - ["O'er the half-moon,\nrise — now", 5]
  - [Φως και огонь, 3]
  - ["3 \t times\u00a0three", 3]
  - [_ 🔥 fire, 1]

pools: # A caster's points, the day's [kind, points], and then [points left, in a Land Event].
  - [12, [], [12, false]]
  - [12, [[cast, -3], [interrupted, -2]], [7, false]]
  - [12, [[cast, -9], [start_land_event, 0]], [12, true]]
  - [12, [[start_land_event, 0], [in_effect, -4], [cast, -1]], [7, true]]
  - [12, [[start_land_event, 0], [cast, -5], [end_land_event, 0], [cast, -2]], [10, false]]
  - [3, [[cast, -5]], [0, false]]
