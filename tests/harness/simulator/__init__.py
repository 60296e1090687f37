"""What simcord lacks or forgives, added so that it behaves as Discord does."""
