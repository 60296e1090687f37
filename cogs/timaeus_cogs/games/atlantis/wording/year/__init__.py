"""The wording of the year: its phases, the board, what each person owes, and the year's summary."""
