"""The settings that remember where phones were last served."""

ADDRESS, PORT = "phones/address", "phones/port"
