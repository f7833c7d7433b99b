# Suite 3. `SuiteConfig` in suite.py says what the keys mean.
# benchmarks/checks/saturation.py measures which configs are saturated.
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
unikato-points:
  opponents: [random, greedy, baseline-1]
unikato-solo:
  opponents: [random, greedy, baseline-1]
logofix:
  opponents: [random, halving, greedy, search, baseline-1]
logofix-vote:
  opponents: [random, halving, greedy, baseline-1]
logofix-duel:
  opponents: [random, halving, greedy, optimal, baseline-1, minimax]
  # These always ask alike, so an agent could beat them by its hiding alone.
  unrated: [halving, greedy, optimal, baseline-1]
  saturated: true
logofix-solo:
  opponents: [random, halving, greedy, baseline-1, optimal]
  saturated: true
logofix-hidden:
  opponents: [random, baseline-1, optimal]
logofix-unseen:
  opponents: [random, baseline-1, optimal]
logofix-together:
  opponents: [random, baseline-1, greedy]
logofix-intro:
  opponents: [random, baseline-1, greedy]
  saturated: true
