"""What any game needs to draw a picture. Pillow is imported only when the first is drawn."""
