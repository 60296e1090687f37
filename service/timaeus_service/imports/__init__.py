"""Making a campaign from an export. Nothing in the file is trusted."""
