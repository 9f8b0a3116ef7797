"""Cards as files: JSON to carry them between campaigns, and NPCs from a spreadsheet."""
