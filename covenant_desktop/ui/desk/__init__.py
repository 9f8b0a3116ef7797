"""What the window's panes share: the selection, the action registry, menus, drags and panels."""
