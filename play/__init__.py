"""Play in the browser or the terminal, studies with people, and the replay viewer.

Shared code knows a game through `Game` and its host: `<game>_host.py` here, and
`page/games/<game>/` on the page.
"""
