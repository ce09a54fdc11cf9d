"""Players, bans, reports, staff, the audit log and events; voided and pruned matches."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_NEW_TABLES: dict[str, dict[str, Any]] = {
    "players": {
        "key": sa.LargeBinary,
        **dict.fromkeys(("fingerprint", "name", "folded", "cpu"), sa.String),
        "seen": sa.BigInteger,
        **dict.fromkeys(("renamed", "muted"), sa.Boolean),
    },
    "bans": {"target": sa.String, "reason": sa.String, "at": sa.BigInteger},
    "reports": {
        "id": sa.Integer,
        "at": sa.BigInteger,
        **dict.fromkeys(("reporter", "target"), sa.LargeBinary),
        **dict.fromkeys(("reason", "match_id", "chat"), sa.String),
        "closed": sa.Boolean,
    },
    "staff": dict.fromkeys(("name", "password_hash", "token_hash"), sa.String),
    "audit": {
        "id": sa.Integer,
        "at": sa.BigInteger,
        **dict.fromkeys(("who", "action", "subject", "detail"), sa.String),
    },
    "bookings": {
        "id": sa.BigInteger,
        "event": sa.String,
        "number": sa.Integer,
        "options": sa.LargeBinary,
        **dict.fromkeys(("first_name", "second_name", "codes"), sa.String),
    },
}


def upgrade() -> None:
    for table, kinds in _NEW_TABLES.items():
        columns = [
            sa.Column(name, kind, nullable=name.endswith("_hash")) for name, kind in kinds.items()
        ]
        op.create_table(
            table, *columns, sa.PrimaryKeyConstraint(columns[0].name, name=f"pk_{table}")
        )
    op.create_index("ix_players_fingerprint", "players", ["fingerprint"])
    for name in ("voided", "pruned"):
        op.add_column(
            "matches", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.add_column("matches", sa.Column("booking", sa.BigInteger))
    op.create_index("ix_matches_began", "matches", ["began"])
