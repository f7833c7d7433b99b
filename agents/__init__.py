"""Scripted, exact, search and learned players."""

from .agent import Agent, AgentLike, BatchAgent
from .lookup import make_agent, make_team, roster
from .team import Team

__all__ = ["Agent", "AgentLike", "BatchAgent", "Team", "make_agent", "make_team", "roster"]
