"""Areas, links and pictures from other tools' map files."""
