from realm.models.battle_plans import BattleCall, BattleTime
from realm.models.battle_records import BattleRecord, BattleReport, Dispute
from realm.models.club_rules import ClubRuling, Rulebook
from realm.models.countries import (
    CoinRequest,
    CountryState,
    Holding,
    Offer,
    Prize,
    Proposal,
    Relic,
    Work,
)
from realm.models.expeditions import (
    Contents,
    Escape,
    Move,
    Party,
    Passage,
    QueuedSearch,
    Rest,
    Ship,
    Voyage,
)
from realm.models.history import (
    ChronicleLine,
    EntryDigest,
    KeptByCorrection,
    KeptReceipt,
    LandEvent,
    LedgerEntry,
    Snapshot,
    SnapshotData,
    Sweep,
)
from realm.models.plans import Plan
from realm.models.reference import Amendment, Asset, ChartRow, Head, MapVersion
from realm.models.wars import Battle, StandingOrder, War

Country = CountryState
"""The name that the first release offered."""
