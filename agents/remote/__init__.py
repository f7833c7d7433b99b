"""Agents in a process of their own, where one that raises, hangs or crashes loses only a game."""

from .process import AgentProcess, ProcessLostError
from .team import FaultError, RemoteTeam, is_outage

__all__ = ["AgentProcess", "FaultError", "ProcessLostError", "RemoteTeam", "is_outage"]
