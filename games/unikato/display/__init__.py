"""Unikato for people and language models: its wording, text, picture and page."""
