"""The tables. Each change to them needs a script in `migrations/versions`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    false,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", LargeBinary, nullable=False),
)

# `header` and a round's `replay` are in the replay format, which every later version reads.
matches = Table(
    "matches",
    metadata,
    Column("id", String, primary_key=True),
    Column("began", BigInteger, nullable=False),
    Column("preset", String, nullable=False),
    Column("first_to", Integer, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("winner", Integer),
    Column("forfeited", Integer),
    Column("cpu_rounds", Integer, nullable=False),
    Column("header", LargeBinary, nullable=False),
    Column("voided", Boolean, nullable=False, server_default=false()),
    Column("pruned", Boolean, nullable=False, server_default=false()),
    Column("booking", BigInteger),
    Index("ix_matches_began", "began"),
    Index("ix_matches_public_began", "public", "began"),
)

rounds = Table(
    "rounds",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("replay", LargeBinary, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("key", LargeBinary, nullable=False),
    Column("name", String, nullable=False),
    Column("cpu", String, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("mu_before", Double),
    Column("sigma_before", Double),
    Column("mu_after", Double),
    Column("sigma_after", Double),
    Index("ix_seats_key", "key"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("preset", String, primary_key=True),
    Column("key", LargeBinary, primary_key=True),
    Column("name", String, nullable=False),
    Column("cpu", String, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("matches", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("fingerprint", String, nullable=False),
    Column("name", String, nullable=False),
    Column("folded", String, nullable=False),
    Column("cpu", String, nullable=False),
    Column("seen", BigInteger, nullable=False),
    Column("renamed", Boolean, nullable=False),
    Column("muted", Boolean, nullable=False),
    Index("ix_players_fingerprint", "fingerprint"),
)

bans = Table(
    "bans",
    metadata,
    Column("target", String, primary_key=True),
    Column("reason", String, nullable=False),
    Column("at", BigInteger, nullable=False),
)

reports = Table(
    "reports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("reporter", LargeBinary, nullable=False),
    Column("target", LargeBinary, nullable=False),
    Column("reason", String, nullable=False),
    Column("match_id", String, nullable=False),
    Column("chat", String, nullable=False),
    Column("closed", Boolean, nullable=False),
)

staff = Table(
    "staff",
    metadata,
    Column("name", String, primary_key=True),
    Column("password_hash", String),
    Column("token_hash", String),
)

audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("who", String, nullable=False),
    Column("action", String, nullable=False),
    Column("subject", String, nullable=False),
    Column("detail", String, nullable=False),
)

# `options` is a `RoomOptions` as the protocol encodes it, which every later version reads.
bookings = Table(
    "bookings",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("event", String, nullable=False),
    Column("number", Integer, nullable=False),
    Column("options", LargeBinary, nullable=False),
    Column("first_name", String, nullable=False),
    Column("second_name", String, nullable=False),
    Column("codes", String, nullable=False),
)
