# The English phrases that no game owns. __init__.py explains the format.

# The page: its title, and failures
tagline: Two games of logic, against agents or people.
unofficial: An unofficial implementation.
sorry: That did not work
try again: Try again
reconnecting: No connection. Your game is safe; trying again …
error unknown_token: This link opens nothing in this browser.
error taken: Someone has already taken this seat.
error bad_invitation: >-
  This invitation is damaged or unknown here. Please ask for the link again, and open all of it.
error not_over: You can look back at a game once it is over.
error not_found: There is no such game.
error full: The server is full. Please try again in a few minutes.
error not_loaded: >-
  Part of the page did not load. Please check your connection, and try again.
error not_offered: This game needs rules or an agent that the server no longer offers.

# The page: the bar on top
language: Language
speed: Speed of the others' moves
slow: Slow
normal: Normal
fast: Fast
instant: Instant
how to play: How to play
close: Back
cancel: Cancel

# The page: the lobby and invitations
variant: Variant
level: Opponent
easy: Easy
medium: Medium
hard: Hard
seats: At the table
seat: Seat {number}
for some (one): 1 player
for some: "{count} players"
guest: A person (by link)
agent: "Agent: {name}"
your name: Your name (optional)
start: Start the game
new game: New game
unfinished: Go on with
finished: Finished games
unavailable: Games whose rules or agents the server does not offer now
older games: Older games
your move: Your move
some moves (one): 1 move
some moves: "{count} moves"
own invitation: This is your own invitation
pass it on: Send the link to your guest. To take that seat yourself, open it in a private window.
to your game: To your game
invited: You are invited to a game
join: Take the seat
invite: Send each guest their link. It works once.
invite button: Invite
hide: Close
local link: It opens only on this computer. For others, start the server with --host 0.0.0.0.
copy: Copy
copied: Copied

# Players, rounds and results
you: You
player: Player {number}
opponent: Opponent {letter}
partner: Partner {letter}
practice opponent: Trainer
empty: not here yet
round: Round {round} of {rounds}
to move: "{name} is to move"
waiting for: Waiting for {name} to join
agent failed: The other side has a technical problem. Trying again …
sending: Your move is on its way. Waiting for the server …
one move at a time: >-
  That was not sent. Your previous move comes first, as soon as the server answers.
stale: >-
  Your move was not played: the game had gone on in another tab or window. This is how it stands
  now.
given up: >-
  The other side has a technical problem, so this game ends here. That does not count against you.
moves: Moves
rule: Rule {rule}
you win: You win!
wins: "{name} wins"
shared: "A shared win: {names}"
you win match: You win the match!
wins match: "{name} wins the match"
shared match: "The match is a shared win: {names}"
game over: Game over
details: Show or hide the details
look back: Look back
resign: Resign
resign?: Resign this game?
resigning ends it (one): The game ends here, and you cannot go on with it.
resigning ends it: The game ends here for everyone at the table, and you lose it.
resigning waits: This happens as soon as it is your turn to play. Please keep this page open until then.
will resign: You resign as soon as it is your turn
resigned: resigned
ended by resignation: ended by resignation

# The page: replays
replay: Replay
game number: Game
games from: Games {first} to {last} …
not finished: unfinished
breaks off: The record ends here, before the game's end
move of: Move {step} of {steps}
first: To the start
previous: One move back
next: One move on
last: To the end
adviser: Preferences of
played: played
own moves only: Preferences are shown at your own moves.

# A study: entering and consent
your id: Your participant id
no id: Your link holds no id. Please enter the one that you were given.
bad_id: >-
  “{id}” is not a participant id. An id has 1 to 64 letters, digits, dots, dashes or underscores,
  and begins with a letter or digit.
wrong_id: “{id}” is not an id of this study. Please copy yours exactly as you were given it.
enrolled: >-
  The id {id} is already taking part, but this browser has no access to it. Please go on in the
  browser that you used last. If you cannot, ask the researchers for a link that lets you back in;
  your games are kept.
other id: If this is not your id, enter yours.
closed: >-
  This study has all the participants it needs. Thank you for your interest; nothing about you has
  been stored.
began before: If you have already begun, enter your id.
bad_return: This link is used up or incomplete. Please ask the researchers for a new one.
return link: This link lets you go on with the study in this browser.
who is it (one): Is {id} your participant id?
who is it: Several people have taken part in this browser. Which participant id is yours?
it is me: I am {id}
last here: last here on {time}
someone else: I am someone else
participant: "Participant: {id}"
not you: Not you?
no storage: >-
  This browser blocks cookies and site data, so the study stays with this tab. You can reload the
  page, but do not close the tab or open the link again. To be safe, allow site data for this page
  before you begin.
agree: I have read this and agree to take part.
begin: Begin
decline: I do not agree
declined: You are not taking part, and nothing about you has been stored. You can close this page.
reconsider: Read it again
reworded: The text has changed since you opened this page. Please read it again.
leave: Return to where you came from

# A study: its games
continue: Continue
practice: Practice game
practice first: First comes a practice game, which does not count.
game of: Game {number} of {games}
counts: This game counts. Take your time; you can reload the page without losing anything.
your id is: Your participant id is {id}. Quote it if you want your data deleted.

# A study: the questionnaire
questionnaire: A few questions
optional: (optional)
blank: Please write an answer.
too long: This answer has {count} characters. Please shorten it to {limit}.
send: Send
answered: >-
  You have already sent your answers from another tab or window. Those were saved; the ones on this
  page were not.

# A study: the end
thanks: Thank you!
code: Your completion code
hand in: Return and hand in
shared computer: On a shared computer, note your code and then sign out.
sign out: Sign out
sign out?: Sign out of this browser?
note before signing out: >-
  Note your completion code {code} and your id {id} first. This browser will forget both. Your games
  and answers are kept.
get back by link: To see this page again, send your id to the researchers and ask for a link back in.
get back by id: To see this page again, open the study with your id.

# Texts and pictures of a position
own seat: "{name} (you)"
title with round: "{title}, round {round} of {rounds}"
game over with: Game over. {result}
house rule refusal: "This move is not allowed: {reason}."

# The terminal
terminal help: "`?` lists your legal moves, `quit` leaves."
terminal choose: Type a number to choose.
terminal no move: That means no legal move here.
terminal left: You left the game.

# Prompts for language models
prompt rules: "You are playing {title}. The rules:"
prompt house rule: "A house rule forbids some moves: only the listed ones are legal."
prompt moves: "Your legal moves:"
prompt request: Choose one move. Reply with its number in square brackets.
prompt own words: 'Or ask in your own words: reply with "Question:" and one yes-or-no question.'
prompt again: Your reply "{reply}" cannot be used. {reason}
reply not text: It is {kind}, not text.
reply too long: It is longer than {limit} characters.
reply no move: It names no move.
reply several: It names more than one move.
reply not listed: "[{number}] is not among your legal moves."
reply illegal: "That move is not legal now: {detail}."
