"""Write the built-in catalogue as seen.csv and held_out.csv, the latter with every third stone."""

import csv
import sys
from pathlib import Path

import logikato

catalogue, folder = logikato.load_catalogue(), Path(sys.argv[1] if sys.argv[1:] else ".")
for name, held_out in (("seen.csv", False), ("held_out.csv", True)):
    with (folder / name).open("x", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["stone", *map(catalogue.question_text, catalogue.questions)])
        for row, stone in enumerate(catalogue.stones):
            if (row % 3 == 0) == held_out:
                writer.writerow([stone, *catalogue.agreement[row]])
