"""Facts about racks and tables, from which agents, encodings and features are made."""
