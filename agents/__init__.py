"""Scripted, exact, search and learned players, and leagues of them."""

from .agent import Agent, AgentLike, BatchAgent
from .league import League, OpponentLike
from .lookup import make_agent, make_team, roster
from .team import Team

__all__ = [
    "Agent",
    "AgentLike",
    "BatchAgent",
    "League",
    "OpponentLike",
    "Team",
    "make_agent",
    "make_team",
    "roster",
]
