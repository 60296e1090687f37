"""The commands that tell the year and move it on."""
