"""What the bag was worth: a frozen value function that sees all racks, and its ledger."""
