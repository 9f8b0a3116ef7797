"""Players' phones: who has a seat, what each is sent, and the server that sends it. No Qt here."""
