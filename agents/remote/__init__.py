"""Agents in a process of their own, where one that raises, hangs or crashes loses only a game."""

from .process import AgentProcess, ProcessLostError
from .team import FaultError, RemoteTeam

__all__ = ["AgentProcess", "FaultError", "ProcessLostError", "RemoteTeam"]
