"""What a message is made of: cards, buttons, menus and forms."""
