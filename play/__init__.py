"""Browser play and studies with people. Needs the extra `play`."""
