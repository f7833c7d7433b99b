import nbformat
from doc_tables import DOCS
from nbclient import NotebookClient

VISIT = """import httpx
for link in (game_link, study_link):
    httpx.get(f"{link}api/start", trust_env=False).raise_for_status()"""


def test_the_tutorial_runs_at_a_small_size(tmp_path):
    notebook = nbformat.read(DOCS / "tutorial.ipynb", as_version=4)
    (sizes,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ()))
    sizes.source = "STEPS, DEALS = 1, 20"
    notebook.cells.insert(-1, nbformat.v4.new_code_cell(VISIT))
    NotebookClient(notebook, timeout=600).execute(cwd=tmp_path)
    shown = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert {"image/png", "image/gif"} <= {kind for each in shown for kind in each.get("data", ())}
    written = {path.name for path in tmp_path.glob("runs/tutorial/**/*.html")}
    assert written == {"report.html", "study-report.html"}
