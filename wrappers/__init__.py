"""Adapters for Gymnasium and other frameworks."""
