"""The database: its tables, its migrations and every query. Nothing else in the project knows SQL."""
