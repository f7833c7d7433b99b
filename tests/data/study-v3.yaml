# With study-v3.sql: a study's data in format 3. A script resigned, and answered in German.
title: Sample
consent: A sample.
config: unikato
settings: {rack_size: 3}
agents: [hoarder]
games: 1
practice: false
may_resign: true
agent_seconds: 0
questionnaire:
  - {id: fun, type: scale, text: {en: "Was it fun?", de: "Hat es Spaß gemacht?"}}
