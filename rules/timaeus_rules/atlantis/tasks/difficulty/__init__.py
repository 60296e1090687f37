"""Where a task's difficulty comes from, and what helps the GM to set it."""
