"""The commands that ask for a roll, prepare one, or rule on one."""
