"""The rules of *The Fall of Atlantis and the Dawn of Human History*."""
