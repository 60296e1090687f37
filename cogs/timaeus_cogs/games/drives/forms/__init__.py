"""The forms of Drives and Traits, and the buttons that open them."""
