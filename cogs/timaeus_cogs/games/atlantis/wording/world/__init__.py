"""The wording of the world: its news, the Engine, the signs of the Fall, and the pace."""
