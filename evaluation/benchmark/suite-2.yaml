# Suite 2. `SuiteConfig` in suite.py says what the keys mean.
unikato:
  opponents: [random, greedy, hoarder, baseline-1]
unikato-3p:
  opponents: [random, greedy, hoarder, baseline-1]
unikato-4p:
  opponents: [random, greedy, hoarder, baseline-1]
unikato-boxed:
  opponents: [random, greedy, hoarder, baseline-1]
unikato-match:
  opponents: [random, greedy, hoarder, baseline-1]
logofix:
  opponents: [random, halving, greedy, search, baseline-1]
logofix-vote:
  opponents: [random, halving, greedy, baseline-1]
logofix-duel:
  opponents: [random, halving, greedy, optimal, baseline-1, minimax]
  # These always ask alike, so an agent could beat them by its hiding alone.
  unrated: [halving, greedy, optimal, baseline-1]
logofix-solo:
  opponents: [random, halving, greedy, baseline-1, optimal]
  saturated: true
logofix-together:
  opponents: [random, baseline-1, greedy]
  saturated: true
logofix-intro:
  opponents: [random, baseline-1, greedy]
  saturated: true
logofix-unseen:
  opponents: [random, baseline-1, optimal]
