# With study-v2.sql: a study's data in format 2, played by a script.
title: Sample
consent: A sample.
config: unikato
settings: {rack_size: 3}
agents: [hoarder]
games: 1
practice: false
agent_seconds: 0
questionnaire:
  - {id: fun, type: scale, text: "Was it fun?"}
