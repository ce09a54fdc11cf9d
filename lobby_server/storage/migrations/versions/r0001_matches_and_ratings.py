"""The lobby's key, its matches and its ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "secrets",
        sa.Column("name", sa.String),
        sa.Column("value", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_secrets"),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.String),
        sa.Column("began", sa.BigInteger, nullable=False),
        sa.Column("preset", sa.String, nullable=False),
        sa.Column("first_to", sa.Integer, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("ended", sa.Boolean, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("winner", sa.Integer),
        sa.Column("forfeited", sa.Integer),
        sa.Column("cpu_rounds", sa.Integer, nullable=False),
        sa.Column("header", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_matches"),
        sa.Index("ix_matches_public_began", "public", "began"),
    )
    op.create_table(
        "rounds",
        sa.Column("match_id", sa.String, sa.ForeignKey("matches.id", name="fk_rounds_match_id")),
        sa.Column("number", sa.Integer),
        sa.Column("replay", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("match_id", "number", name="pk_rounds"),
    )
    op.create_table(
        "seats",
        sa.Column("match_id", sa.String, sa.ForeignKey("matches.id", name="fk_seats_match_id")),
        sa.Column("seat", sa.Integer),
        sa.Column("key", sa.LargeBinary, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("cpu", sa.String, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("mu_before", sa.Double),
        sa.Column("sigma_before", sa.Double),
        sa.Column("mu_after", sa.Double),
        sa.Column("sigma_after", sa.Double),
        sa.PrimaryKeyConstraint("match_id", "seat", name="pk_seats"),
        sa.Index("ix_seats_key", "key"),
    )
    op.create_table(
        "ratings",
        sa.Column("preset", sa.String),
        sa.Column("key", sa.LargeBinary),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("cpu", sa.String, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("preset", "key", name="pk_ratings"),
    )
