# Everything that Unikato says in English: on the page, in the terminal, in pictures and in prompts.
# phrases/__init__.py at the package's root explains the format.

# The rules, by their numbers in the manual. wording.py chooses those that a config plays by.
U1: >-
  There are 81 tiles, one for each combination of four features: colour, background, shape and size.
U2: >-
  Each of the {players} players starts with {rack_size} tiles on a hidden rack. The pool lies open,
  and the rest is in the bag.
U2 solo: >-
  You start with {rack_size} tiles on your rack. The pool lies open, and the rest is in the bag.
U3: >-
  In your turn you lay tiles from your rack or swap one. You may pass only if you can do neither.
U4: >-
  A tile goes on an empty cell beside a laid tile, and must differ in exactly one feature from every
  tile that it shares an edge with.
U5: You may chain on, each further tile beside the one just laid, and stop at any time.
U6: >-
  If a tile of your first chain touched two or more tiles, you get one bonus action after the chain:
  lay another chain, swap, or decline.
U7: >-
  To swap, give a tile to the pool, then take a different one from the pool or draw one from the
  bag.
U8 full: After your turn your rack is filled up from the bag, as far as the bag lasts.
U8 one: >-
  If you end your turn with fewer than {rack_size} tiles, you take one from the pool (not one just
  given) or draw one.
U9: Whoever lays the last tile of their rack wins the round at once, before any refill.
U10: >-
  A turn is idle if no tile is laid or drawn. After {idle} idle turns in a row the pool is closed
  for a turn. If the bag is empty, the round ends instead.
U10 winner: Then the fewest tiles win, and among those tied, whoever laid a tile last.
U11: >-
  The match has {rounds} rounds. Each tile left on your rack after a round is a penalty point, and
  the fewest points win.
U12: Each tile that you lay is a point, and the most points win.
U12 solo: Each tile that you lay is a point.
U12 last tile: >-
  If you lay the last tile of your rack, your turn ends at once, without a bonus, and you refill. If
  the bag is empty by then, the round ends.
U12 match: The match has {rounds} rounds, and their points add up.
U13: You play one round alone. Lay as many tiles as you can in {count} turns.
U13 (one): You play one round alone. Lay as many tiles as you can in one turn.

# A tile's name. The forms with "the" are the object of a move.
circle: "{size} {colour} circle on {background}"
cross: "{size} {colour} cross on {background}"
square: "{size} {colour} square on {background}"
the circle: the {size} {colour} circle on {background}
the cross: the {size} {colour} cross on {background}
the square: the {size} {colour} square on {background}
small: small
medium: medium
large: large
yellow: yellow
blue: blue
pink: pink
white: white
grey: grey
black: black
legend: |-
  Tiles: colour Y yellow, B blue, P pink; background w white, g grey, k black;
  shape o circle, + cross, # square; size 1 small, 2 medium, 3 large; * laid last

# What lies on the table, and how the players stand
rack: Your rack
pool: Pool
bag: Bag
given: Just given
tiles: "{count} tiles"
tiles (one): 1 tile
known: seen to hold {tiles}
penalties: "penalty points: {count}"
points: "{count} points"
points (one): 1 point
turns left: "{count} turns left"
turns left (one): last turn
bonus: Bonus
bonus earned: bonus earned
in bonus: bonus action
chain: Chain of {count}
idle: "idle turns: {count}"
take blocked: pool closed

# Who has to decide what
phase turn: "{player}: lay or swap"
phase chain: "{player}: chain on or stop"
phase bonus: "{player}: bonus! Lay, swap or decline"
phase swap: "{player}: take or draw to finish the swap"
phase refill: "{player}: take or draw to refill"

# A move that can be made. `end` means one of four things.
move place: lay {tile} at ({x}, {y})
move give: give {tile} to the pool
move take: take {tile} from the pool
move draw: draw a tile from the bag
move pass: pass
move end turn: end the turn
move to bonus: end the chain and take the bonus
move decline: decline the bonus

# A move that was made
did place: laid {tile}
did give: gave {tile} to the pool
did take: took {tile}
did draw: drew from the bag
did end: stopped

# Why a move is refused, where the rule's text alone would not say
empty bag: The bag is empty.
just given: You cannot take back the tile that you have just given.
pool closed: >-
  The pool is closed for this turn, because no tile was laid or drawn in {count} turns.

# Results. host.py chooses the sentences.
in round: "Round {round}:"
went out: "{player} laid their last tile."
went out (you): You laid your last tile.
rack emptied: "{player} emptied their rack, which ends the turn."
rack emptied (you): You emptied your rack, which ends the turn.
stalemate: "It is a stalemate: the bag is empty, and no tile was laid in {count} turns."
fewest win: The fewest tiles win.
tie broken: In a tie, it is whoever laid a tile last.
out of turns: That was the last turn.
tiles left: "Tiles left: {tiles_by_seat}"
penalties so far: "Penalty points so far: {points_by_seat}"
penalties of match: "The fewest penalty points win the match: {points_by_seat}"
points so far: "Points so far: {points_by_seat}"
points of match: "The most points win the match: {points_by_seat}"
points of game: "Points: {points_by_seat}"
solo result: "Tiles laid: {count}"

# The page: the lobby
blurb: 81 tiles, no two alike. Lay chains, to empty your rack first or to score the most.
for 1: Solo
for 2: For two
for 3: For three
for 4: For four
match: Match of {rounds} rounds
boxed: Refill one tile
for points: "{name}, for points"

# The page: the how-to, around the rules' texts
how places: Rack, pool and bag
tip places: >-
  You lay tiles from your rack on the table. With the pool you swap tiles, and from the bag you get
  new ones, unseen.
how goal: The goal
tip goal: Until the bag is empty, that takes laying your whole rack in one turn.
how features: Four features
how fit: Exactly one difference
tip fit: Choose a tile on your rack to see where it fits.
how chains: Chains
how bonus: Bonus
how swap: Swap and refill
tip swap: Choose a tile on your rack, and then a pool tile or the bag.
how stalemate: Stalemate

# The page: what the player should do now
do turn place give: "Your turn: choose a tile to lay or swap"
do turn place: "Your turn: choose a tile to lay"
do turn give: "No tile fits: choose one to swap"
do turn: "You can neither lay nor swap: pass"
do chain: Chain on beside your last tile, or stop
do chain stuck: Nothing more fits your chain
do bonus place give: Bonus! Lay anywhere, swap, or skip it
do bonus place: Bonus! Lay anywhere, or skip it
do bonus give: "Bonus! No tile fits: swap, or skip it"
do bonus: "You can neither lay nor swap: skip the bonus"
do swap: Take another tile from the pool, or draw
do refill: "Refill: take a pool tile, or draw"
do take: "The bag is empty: take a tile from the pool"
do draw closed: "The pool is closed: draw from the bag"
do draw: Draw a tile from the bag
pool closes: If no tile is laid or drawn in {count} more turns, the pool closes.
pool closes (one): If no tile is laid or drawn in this turn, the pool closes.
round ends: Stalemate in {count} turns, unless a tile is laid. That ends the round.
round ends (one): Stalemate after this turn, unless a tile is laid. That ends the round.

# The page: buttons, and labels for screen readers
button swap: Swap
button pass: Pass
button end turn: End turn
button to bonus: On to the bonus
button decline: Skip the bonus
zoom in: Zoom in
zoom out: Zoom out
show all: Show the whole table
label table: The table. Arrow keys pan, plus and minus zoom, 0 shows everything.
label bag: Draw from the bag ({count} left)
label cell: Lay it at {x}, {y}
label fits: "{tile}, fits"

# The terminal: what to type, and the commands
type lay: Type a tile to see where it fits, `TILE X Y` to lay it, `give TILE`, or `end`.
type take or draw: Type `take TILE` or `draw`.
type take: Type `take TILE`.
type draw: Type `draw`.
command give: give
command take: take
command draw: draw
command end: end, pass

# Words by which a language model's reply names a move
reply place: lay, place
reply give: give, swap, discard
reply take: take
reply draw: draw
reply end: end, stop, pass, decline
