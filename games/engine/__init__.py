"""The rules of Farmer's Wife, as immutable values. Nothing here knows Django or the time.

>>> state = State.start(RULE_SETS["classic"], deal_of("case-0"))
>>> state.play("3S>8").status
'playing'
"""

from games.engine.deals import deal_of
from games.engine.errors import IllegalMove, MalformedMove, RecordError
from games.engine.positions import Position
from games.engine.records import MAX_RECORD_BYTES, Record, read_record, write_record
from games.engine.rules import RULE_SETS, RuleSet
from games.engine.state import State

__all__ = [
    "MAX_RECORD_BYTES",
    "RULE_SETS",
    "IllegalMove",
    "MalformedMove",
    "Position",
    "Record",
    "RecordError",
    "RuleSet",
    "State",
    "deal_of",
    "read_record",
    "write_record",
]
