# Everything that LogoFix says in English: on the page, in the terminal, in pictures and in prompts.
# The stones and questions are in the catalogue. phrases/__init__.py at the package's root explains
# the format.

# The rules, by their numbers in the manual. wording.py chooses those that a config plays by. A rule
# comes in parts where a refusal or the how-to needs one of them alone.
L1 catalogue: Only the catalogue's questions can be answered.
L1 colour: No question may ask about a colour.
L1 names_stone: "No question may name a stone: ask about a property."
L3: The hider hides a chip under one of 25 stones, unseen. Each stone shows a thing.
L3 solo: A chip lies under one of 25 stones, chosen at random. Each stone shows a thing.
L4 ask: The asker asks yes-or-no questions about that thing.
L4 split: A question must be new, and true of some remaining stones but not of all.
L4 name: A stone may be named only when it is one of the last two.
L5: Answers are honest, and the stones that contradict an answer are removed.
L6: When one stone remains, the asker has found the chip.
L7 main: >-
  Where people disagree about a question of the catalogue, the game draws an opinion for the hider
  and answers by it. Disputed stones are removed only if a majority votes for it in secret. The chip
  is never under a stone that is put to the vote, but a spared stone must still be ruled out.
L7 together: The other players vote in secret on a disputed reason. It needs a majority.
L8: >-
  After a yes the asker asks again. After a no the next player asks, skipping the hider. The finder
  keeps the chip, and the next player hides among new stones.
L9: "The most chips win. Rounds: {rounds}."
L10: >-
  The asker takes a red chip for each no and asks on. In a round both players ask once, and fewer
  red chips win its point. The most points win. Rounds: {rounds}.
L11: Each no costs a red chip, and a yes costs nothing. Take as few as you can.
L12 pick: 50 stones show things. In each pass one is shown, and each player picks a stone.
L12 reason: Then each gives a reason why the two belong together.
L12 accepted: >-
  A reason is a question, and is accepted if it is true of both stones and of at most 25 of the 50.
L12 keep: An accepted stone is kept, and any other goes back.
L13: Whoever keeps {goal} stones after a pass wins. If the stones run out, the most win.
L14 pick: 50 stones show things. In each of three rounds each player picks one and keeps it.
L14 reason: In rounds 2 and 3 you give a reason why it belongs with your first.
L14 accepted: >-
  A reason is a question, and is accepted if it is true of both stones and of at most 25 of the 50.
L14 goal: You all play together, for as many accepted reasons as possible.
L15 ask: >-
  You may also ask in your own words, but not about a colour or for a stone by name. A judge rules
  for every remaining stone, or refuses. A refused question costs nothing, and nor does one with the
  same answer for all stones.
L15 hider: A person who hides is the judge.
L15 catalogue: >-
  With no person to judge, the catalogue does: it knows its own questions in any wording, negated,
  or two joined by and/or.
L15 model: With no person to judge, a program does. It does not know where the chip is.
L15 object: The others may object to a person's ruling, and then the table votes.

# The variants, as a picture's title and in the lobby
title main: LogoFix
title duel: LogoFix duel
title solo: LogoFix solo
title together: "LogoFix: What belongs together?"
title intro: LogoFix introduction
variant main: Main game
variant duel: Duel
variant solo: Solo
variant together: What belongs together?
variant intro: Introduction
with votes: "{name} with votes"
with split: "{name} with some of the stones"
with hidden facts: "{name}, facts hidden"
with own words: "{name}, in own words"
blurb: A chip lies under one of the stones. Find it with clever questions.

# What lies on the table, and how the players stand
hider: hider
asker: asker
chips: "chips: {count}"
red chips: "red chips: {count}"
points: "points: {count}"
stones kept: "stones: {count} of {goal}"
of goal: "{count} of {goal}"
reasons: "accepted: {count}"
holds up: holds up {stone}
keeps: keeps {stones}
stones left: "stones left: {count}"
shown: Shown
questions: Questions
quoted: '"{text}"'
argument: "{player} on {first} and {second}: {question}"
facts: "The stones that each question is true of:"
true of: yes for {stones}
disputed for: disputed for {stones}
no stones: none

# Marks on stones, answers and verdicts
chip: chip
found: found
at stake: at stake
spared: spared
empty: empty
yes: yes
no: no
accepted: accepted
rejected: rejected
voting: put to the vote

# Who has to decide what
phase hide: "{player} hides the chip"
phase ask: "{player} asks"
phase judge: "{player} rules on the question"
phase object: "{player} may object"
phase vote: "{player} votes"
phase pick: "{player} picks a stone"
phase reason: "{player} gives a reason"

# A move that can be made
move hide: hide the chip under {stone}
move secret hide: hide the chip
move ask: ask {question}
move name: ask whether it is {stone}
move pick: pick {stone}
move reason: give the reason {question}
move remove: vote to remove the stones at stake
move spare: vote to spare the stones at stake
move accept: vote to accept the reason
move reject: vote to reject the reason
move secret vote: vote in secret
move rule: rule yes for {stones}
move refuse: "refuse the question: {reason}"
move object: object to removing {stones}
move no objection: accept the ruling

# A move that was made
did hide: hid the chip under {stone}
did secret hide: hid the chip
did name: named {stone}
did pick: picked {stone}
did vote yes: voted for it
did vote no: voted against it
did secret vote: voted
did rule: ruled (true of {count})
did object: "objected (stones: {count})"
did not object: no objection

# Ballots
ballot stones: Should the marked stones be taken away?
ballot stones tie: "It takes a majority: a tie spares them."
ballot reason: Is the reason {question} true of both stones?
ballot reason tie: "It takes a majority: a tie rejects it."

# Why a move is refused, where the rule's text alone would not say
already asked: That question has already been asked about these stones.
vote first: The vote comes first.
pick first: First pick a stone from the middle, then say what the two stones have in common.
no own words now: Own words are not possible now, or these are none of the remaining stones.

# Questions in own words, and why a judge refuses one
waiting: The question is {question}
leaving: "{answer}, so these would go: {stones}"
refused: "refused: {reason}"
was refused: "{question} was refused, which costs nothing: {reason}"
because cannot: it cannot be decided
because not_yes_no: it is no yes-or-no question
because colour: it asks about a colour
because names_stone: it names a stone
because catalogue: the catalogue rules only on its own questions, negated or two joined by and/or
because unavailable: the judge did not answer
because unusable: the judge's answer was unusable
because asked: it has been asked already
because split: it has one answer for all remaining stones

# Notes on what a player has typed
to hider: in your words; the hider rules
to judge: in your words; the judge rules
no ruling: >-
  The catalogue cannot rule on that: it knows its own questions, negated or two joined by and/or.
reading: "read as: {terms}"
reading term: “{question}”
reading negated: not “{question}”
reading and: " and "
reading or: " or "
differs opposite: the opposite of your question
differs part: only a part of your question
differs both: “{adds}” in place of “{lacks}”
differs adds: adds “{adds}”
differs lacks: leaves out “{lacks}”
differs subject: another subject
differs neither: may mean something else

# Results. outcomes.py chooses the sentences.
stones removed: "The vote: a majority takes away {stones}."
stones spared: "The vote spares {stones}: there was no majority for taking away."
reason voted for: "The vote: a majority accepts the reason {question}"
reason voted against: "The vote: no majority accepts the reason {question}"
reason untrue: "{question} is not true of {stones}."
reason too broad: "{question} fits too many stones: {count} of the 50, and at most 25 may fit."
ran out: The stones have run out, so the most stones win.
in round: "Round {round}:"
chip found: "{player} found the chip under {stones}."
chip found (you): You found the chip under {stones}.
round won: "{player} wins the round."
round won (you): You win the round.
round tied: The round is a tie, so nobody gets its point.
red chips of round: "Red chips: {chips_by_seat}."
points so far: "Points so far: {points_by_seat}"
points of match: "The most points win the match: {points_by_seat}"
chips of match: "The most chips win the match: {chips_by_seat}"
solo result: "Red chips: {count}"
intro result: "Reasons accepted: {count} of {all}"
flaw untrue: not true of both
flaw too broad: fits too many
flaw outvoted: no majority

# The page: the how-to, around the rules' texts
how hide: One chip, 25 stones
how ask: Ask about a property
tip ask: >-
  Type a question as you would say it, or choose one from the list; the answer comes by itself.
how sort: Stones leave
how pick: Pick a stone
how reason: Say why
how win: How to win
how own words: Your own words
how vote: Disputes
example question: Can it fly?
example own words: Is it not alive?

# The page: what the player should do now
do hide: "Hide the chip: choose a stone"
do ask: "Ask a question: {count} stones are left"
do name: "Two are left: choose one, or ask"
do vote: Cast your secret vote
do judge: Mark every stone that the question is true of
do object: Mark the stones that should stay, or accept
do first pick: Pick any stone to begin with
do pick: Pick a stone that has something in common with {stone}
do reason: What is true of both {first} and {second}?

# The page: the question box
box ask: Type a question …
box own words: Ask in your own words …
box reason: What is true of both?
box no match: The catalogue has no such question. Try another word.
box pick one: Not the same as you typed. Choose one if it suits you.
box too broad: "fits too many stones: {count} of the 50"
box give anyway: A reason may fit at most 25 stones. Choose it again to give it anyway.
box judging: Waiting for the ruling …
box refused: "Refused, which costs nothing: {reason}"

# The page: buttons, and labels for screen readers
button remove: Take away
button spare: Leave
button accept: Accept
button reject: Reject
button rule: "True of {count}: done"
button invert: Invert
button refuse: Refuse
button no objection: No objection
button object: Vote on {count}
refuse menu: Or refuse, because …
object heading: The pale stones would go. Do you object?
label facts: Show which stones a question applies to
label stones: The stones
label asked: Asked so far
label shown: What goes with this?
label applies: True of {count} of the remaining stones

# The terminal: what to type, and the commands
type stone: Type a stone's number or name.
type ask: Type a question or a word of it; with two stones left, one of them.
type own words: Ask in your own words; with two stones left, you may name one.
type reason: Type a question that is true of both stones, or a word of it.
type judge: Type the numbers of all stones that this is true of, `none`, or `refuse`.
type object: Type the numbers of the stones to vote on, or `none`.
type vote: Type `yes` or `no`.
command yes: yes, y
command no: no, n
command none: none
command refuse: refuse

# Words by which a language model's reply casts a vote, or joins two questions
reply yes: yes, remove, accept
reply no: no, spare, keep, reject
reply joining: and, or, but
