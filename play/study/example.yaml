# An example study. docs/studies.md explains every key.
#
#   logikato study serve study.yaml     the link to send is printed
#   logikato study report study.yaml

title: {en: Twenty-five stones, de: Fünfundzwanzig Steine}

# Replace this with the text that your ethics board has approved.
consent:
  en: |
    You will play a short guessing game against computer programs: one practice game, then four games that count, and a few questions at the end.

    We store your moves, how long you take for them, your answers and your participant id. We store neither your name nor your IP address.

    Taking part is voluntary. You may stop at any time, and may have your data deleted by sending your participant id to [name and address of the researcher].
  de: |
    Du spielst ein kurzes Ratespiel gegen Computerprogramme: ein Übungsspiel, dann vier Spiele, die zählen, und am Ende ein paar Fragen.

    Wir speichern deine Züge, wie lange du für sie brauchst, deine Antworten und deine Teilnahmekennung. Deinen Namen und deine IP-Adresse speichern wir nicht.

    Die Teilnahme ist freiwillig. Du kannst jederzeit aufhören und deine Daten löschen lassen, indem du deine Teilnahmekennung an [Name und Anschrift der Studienleitung] schickst.

config: logofix-duel
settings: {rounds: 1}
agents: [baseline, halving]  # names or run folders; participants see "Opponent A" and "B"
games: 4
practice: random
show_facts: false

abandoned: loss

questionnaire:
  - id: difficulty
    type: scale
    required: true
    text: {en: "How hard was the game?", de: "Wie schwer war das Spiel?"}
    low: {en: very easy, de: sehr leicht}
    high: {en: very hard, de: sehr schwer}
  - id: stronger
    type: agent  # offers "Opponent A" and "B"; the report says who they were
    text: {en: "Which opponent was stronger?", de: "Welcher Gegner war stärker?"}
    options:
      - {en: I could not tell, de: Das kann ich nicht sagen}
  - id: strategy
    type: text
    text: {en: "How did you choose your questions?", de: "Wie hast du deine Fragen gewählt?"}
