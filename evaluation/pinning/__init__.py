"""Making sure that a result belongs to one agent and one set of rules.

A command first *freezes* its agents: it reads their weights once, and plays those to its end. A
result that can be resumed also stores *pins*, which are hashes of the files, the code and the play
of all that it rests on. It goes on only while they are the same.
"""
