"""Working on a whole history at once: the export's format, writing JSON in pieces, and temporary files."""
