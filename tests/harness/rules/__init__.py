"""The games played as a library, with no database and no Discord."""
