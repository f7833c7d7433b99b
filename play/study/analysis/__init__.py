"""From a study's data file to figures, a report and exported tables; and planning a study."""
