"""The wording of tasks: their cards, dice, odds and rulings."""
