"""Communication: mail, and whom it goes to."""
