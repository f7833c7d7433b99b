# The opponents of suite 2, weakest first. Where there are no rivals, they play alone, as yardsticks.
unikato: [random, greedy, hoarder, baseline-1]
unikato-3p: [random, greedy, hoarder, baseline-1]
unikato-4p: [random, greedy, hoarder, baseline-1]
unikato-boxed: [random, greedy, hoarder, baseline-1]
unikato-match: [random, greedy, hoarder, baseline-1]
logofix: [random, halving, greedy, search, baseline-1]
logofix-vote: [random, halving, greedy, baseline-1]
logofix-duel:
  opponents: [random, halving, greedy, optimal, baseline-1, minimax]
  # The others always ask alike, so an agent could beat them by its hiding alone.
  rated: [random, minimax]
logofix-solo:
  opponents: [random, halving, greedy, baseline-1, optimal]
  saturated: true
logofix-together:
  opponents: [random, baseline-1, greedy]
  saturated: true
logofix-intro:
  opponents: [random, baseline-1, greedy]
  saturated: true
logofix-unseen: [random, baseline-1, optimal]
