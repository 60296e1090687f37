"""Working on a whole history at once: the export's format, temporary files and threads."""
