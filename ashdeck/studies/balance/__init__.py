"""Which numbers to move, and to what: solving, sensitivity, audits and targets."""
