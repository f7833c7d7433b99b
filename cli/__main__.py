"""`python -m logikato.cli`."""

from .main import main

main()
