"""The networks that weights files hold, written so that they play without torch."""
