"""Fallen Cities: soldiers who each drift, in secret, toward the City or toward revolution."""
