"""Words and looks, with no Qt: shared by the window, the players' screen and paper."""
