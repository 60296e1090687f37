"""The wording of characters: making one, sheets and heirs."""
