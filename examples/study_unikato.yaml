# A short study of Unikato: does the trained policy beat people more often than a scripted one?
#
#   logikato study serve examples/study_unikato.yaml
#
# `logikato study example` writes a fuller one, for LogoFix, in English and German.

title: A game of tiles
languages: [en]

# Replace this with the text that your ethics board has approved.
consent: |
  You will play a tile-laying game against computer programs: one practice game, then two that count.

  We store your moves, how long you take for them, and a participant id. Taking part is voluntary, and you may stop at any time.

  To have your data deleted, send your id to [name and address of the researcher].

config: unikato-points
agents:
  trained: baseline  # or a run folder, relative to this file
  scripted: greedy
games: 2
practice: control
