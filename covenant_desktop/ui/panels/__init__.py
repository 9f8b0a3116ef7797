"""The right panel's pages for the scene, its end, planned scenes and the map."""
