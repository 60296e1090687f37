"""The forms of Fallen Cities, and the buttons that open them."""
