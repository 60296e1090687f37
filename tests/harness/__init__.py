"""What the tests stand on: a strict Discord, a table of people, and the rules on their own."""
