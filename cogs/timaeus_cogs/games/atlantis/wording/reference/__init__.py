"""What `/rules` and `/help` say of Atlantis."""
