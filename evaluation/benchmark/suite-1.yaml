# Suite 1 misranks the duel, so no new benchmark starts on it. Stored ones still open and finish.
unikato:
  opponents: [random, greedy, hoarder]
unikato-3p:
  opponents: [random, greedy, hoarder]
unikato-4p:
  opponents: [random, greedy, hoarder]
unikato-boxed:
  opponents: [random, greedy, hoarder]
unikato-match:
  opponents: [random, greedy, hoarder]
logofix:
  opponents: [random, halving, greedy, search]
logofix-vote:
  opponents: [random, halving, greedy]
logofix-duel:
  opponents: [random, halving, greedy, optimal]
logofix-solo:
  opponents: [random, halving, greedy, optimal]
logofix-together:
  opponents: [random, greedy]
logofix-intro:
  opponents: [random, greedy]
