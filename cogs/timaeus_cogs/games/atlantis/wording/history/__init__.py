"""The wording of what has happened, for `/catchup`, `/log` and the story so far."""
