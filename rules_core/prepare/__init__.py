"""Adding, editing, deleting, splitting and merging, and what makes a table valid."""
