# The German phrases that no game owns. __init__.py explains the format.

# The page: its title, and failures
tagline: Zwei Denkspiele, gegen Agenten oder Menschen.
unofficial: Eine inoffizielle Umsetzung.
sorry: Das hat nicht geklappt
try again: Noch einmal versuchen
reconnecting: Keine Verbindung. Dein Spiel ist gesichert; neuer Versuch …
error unknown_token: Dieser Link öffnet in diesem Browser nichts.
error taken: Diesen Platz hat schon jemand eingenommen.
error bad_invitation: >-
  Diese Einladung ist beschädigt oder hier unbekannt. Bitte lass dir den Link noch einmal schicken
  und öffne ihn ganz.
error not_over: Den Rückblick gibt es, sobald das Spiel zu Ende ist.
error not_found: Dieses Spiel gibt es nicht.
error full: Der Server ist voll. Bitte versuch es in ein paar Minuten wieder.
error not_loaded: >-
  Ein Teil der Seite wurde nicht geladen. Bitte prüfe deine Verbindung und versuch es noch einmal.
error not_offered: >-
  Dieses Spiel braucht Regeln oder einen Agenten, die der Server nicht mehr anbietet.

# The page: the bar on top
language: Sprache
speed: Tempo der anderen
slow: Langsam
normal: Normal
fast: Schnell
instant: Sofort
how to play: Spielregeln
close: Zurück
cancel: Abbrechen

# The page: the lobby and invitations
variant: Variante
level: Gegner
easy: Leicht
medium: Mittel
hard: Schwer
seats: Am Tisch
seat: Platz {number}
for some (one): 1 Person
for some: "{count} Personen"
guest: Ein Mensch (per Link)
agent: "Agent: {name}"
your name: Dein Name (freiwillig)
start: Spiel beginnen
new game: Neues Spiel
unfinished: Weiterspielen
finished: Beendete Spiele
unavailable: Spiele, deren Regeln oder Agenten der Server gerade nicht anbietet
older games: Ältere Spiele
your move: Du bist dran
some moves (one): 1 Zug
some moves: "{count} Züge"
own invitation: Das ist deine eigene Einladung
pass it on: >-
  Schick den Link an deinen Gast. Willst du den Platz selbst einnehmen, öffne ihn in einem privaten
  Fenster.
to your game: Zu deinem Spiel
invited: Du bist zu einem Spiel eingeladen
join: Platz nehmen
invite: Schick jedem Gast seinen Link. Er gilt einmal.
invite button: Einladen
hide: Schließen
local link: >-
  Er öffnet sich nur auf diesem Rechner. Für andere: den Server mit --host 0.0.0.0 starten.
copy: Kopieren
copied: Kopiert

# Players, rounds and results
you: Du
player: Spieler {number}
opponent: Gegner {letter}
partner: Partner {letter}
practice opponent: Trainer
empty: noch nicht da
round: Runde {round} von {rounds}
to move: "{name} ist am Zug"
waiting for: Warten auf {name}
agent failed: Die Gegenseite hat ein technisches Problem. Neuer Versuch …
sending: Dein Zug ist unterwegs. Warten auf den Server …
one move at a time: >-
  Das wurde nicht gesendet. Zuerst kommt dein voriger Zug, sobald der Server antwortet.
stale: >-
  Dein Zug wurde nicht gespielt: Das Spiel ist in einem anderen Tab oder Fenster weitergegangen. So
  steht es jetzt.
given up: >-
  Die Gegenseite hat ein technisches Problem, darum endet dieses Spiel hier. Das wird dir nicht
  angerechnet.
moves: Züge
rule: Regel {rule}
you win: Du gewinnst!
wins: "{name} gewinnt"
shared: "Geteilter Sieg: {names}"
you win match: Du gewinnst die Partie!
wins match: "{name} gewinnt die Partie"
shared match: "Geteilter Sieg in der Partie: {names}"
game over: Spielende
details: Einzelheiten zeigen oder verbergen
look back: Rückblick
resign: Aufgeben
resign?: Dieses Spiel aufgeben?
resigning ends it (one): Das Spiel endet hier, und du kannst es nicht fortsetzen.
resigning ends it: Das Spiel endet hier für alle am Tisch, und du verlierst es.
resigning waits: Das geschieht, sobald du am Zug bist. Bitte lass diese Seite bis dahin offen.
will resign: Du gibst auf, sobald du am Zug bist
resigned: aufgegeben
ended by resignation: durch Aufgabe beendet

# The page: replays
replay: Wiedergabe
game number: Spiel
games from: Spiele {first} bis {last} …
not finished: nicht beendet
breaks off: Die Aufzeichnung endet hier, vor dem Spielende
move of: Zug {step} von {steps}
first: Zum Anfang
previous: Einen Zug zurück
next: Einen Zug weiter
last: Zum Ende
adviser: Vorlieben von
played: gespielt
own moves only: Vorlieben gibt es bei deinen eigenen Zügen.

# A study: entering and consent
your id: Deine Teilnahmekennung
no id: Dein Link enthält keine Kennung. Bitte gib die ein, die du bekommen hast.
bad_id: >-
  „{id}“ ist keine Teilnahmekennung. Eine Kennung hat 1 bis 64 Buchstaben, Ziffern, Punkte, Binde-
  oder Unterstriche und beginnt mit einem Buchstaben oder einer Ziffer.
wrong_id: >-
  „{id}“ ist keine Kennung dieser Studie. Bitte übernimm deine genau so, wie du sie bekommen hast.
enrolled: >-
  Die Kennung {id} nimmt schon teil, aber dieser Browser hat keinen Zugang dazu. Bitte mach in dem
  Browser weiter, den du zuletzt benutzt hast. Wenn das nicht geht, bitte die Studienleitung um einen
  Link zurück; deine Spiele bleiben erhalten.
other id: Wenn das nicht deine Kennung ist, gib deine ein.
closed: >-
  Diese Studie hat schon genug Teilnehmende. Danke für dein Interesse; über dich wurde nichts
  gespeichert.
began before: Wenn du schon begonnen hast, gib deine Kennung ein.
bad_return: Dieser Link ist verbraucht oder unvollständig. Bitte die Studienleitung um einen neuen.
return link: Mit diesem Link kannst du die Studie in diesem Browser fortsetzen.
who is it (one): Ist {id} deine Teilnahmekennung?
who is it: In diesem Browser haben mehrere Personen teilgenommen. Welche Kennung ist deine?
it is me: Ich bin {id}
last here: zuletzt hier am {time}
someone else: Ich bin jemand anderes
participant: "Kennung: {id}"
not you: Nicht du?
no storage: >-
  Dieser Browser blockiert Cookies und Websitedaten, darum hängt die Studie an diesem Tab. Du kannst
  die Seite neu laden, aber schließ den Tab nicht und öffne den Link nicht noch einmal. Sicherer ist
  es, Websitedaten für diese Seite zu erlauben, bevor du beginnst.
agree: Ich habe das gelesen und möchte teilnehmen.
begin: Beginnen
decline: Ich stimme nicht zu
declined: >-
  Du nimmst nicht teil, und über dich wurde nichts gespeichert. Du kannst diese Seite schließen.
reconsider: Noch einmal lesen
reworded: Der Text hat sich geändert, seit du diese Seite geöffnet hast. Bitte lies ihn noch einmal.
leave: Zurück zur Vermittlung

# A study: its games
continue: Weiter
practice: Übungsspiel
practice first: Zuerst kommt ein Übungsspiel, das nicht zählt.
game of: Spiel {number} von {games}
counts: Dieses Spiel zählt. Lass dir Zeit; du kannst die Seite neu laden, ohne etwas zu verlieren.
your id is: Deine Teilnahmekennung ist {id}. Nenne sie, wenn deine Daten gelöscht werden sollen.

# A study: the questionnaire
questionnaire: Ein paar Fragen
optional: (freiwillig)
blank: Bitte schreib eine Antwort.
too long: Diese Antwort hat {count} Zeichen. Bitte kürze sie auf {limit}.
send: Absenden
answered: >-
  Du hast deine Antworten schon aus einem anderen Tab oder Fenster abgeschickt. Jene wurden
  gespeichert, die auf dieser Seite nicht.

# A study: the end
thanks: Vielen Dank!
code: Dein Abschlusscode
hand in: Zurück und abschließen
shared computer: Notiere an einem geteilten Rechner deinen Code und melde dich dann ab.
sign out: Abmelden
sign out?: In diesem Browser abmelden?
note before signing out: >-
  Notiere zuerst deinen Abschlusscode {code} und deine Kennung {id}. Dieser Browser vergisst beides.
  Deine Spiele und Antworten bleiben erhalten.
get back by link: >-
  Um diese Seite wiederzusehen, schick der Studienleitung deine Kennung und bitte um einen Link zurück.
get back by id: Um diese Seite wiederzusehen, öffne die Studie mit deiner Kennung.

# Texts and pictures of a position
own seat: "{name} (du)"
title with round: "{title}, Runde {round} von {rounds}"
game over with: Spielende. {result}
house rule refusal: "Dieser Zug ist nicht erlaubt: {reason}."

# The terminal
terminal help: "`?` zeigt deine möglichen Züge, `quit` beendet."
terminal choose: Tippe eine Nummer, um zu wählen.
terminal no move: Das ist hier kein möglicher Zug.
terminal left: Du hast das Spiel verlassen.

# Prompts for language models
prompt rules: "Du spielst {title}. Die Regeln:"
prompt house rule: "Eine Hausregel verbietet manche Züge: Nur die aufgeführten sind erlaubt."
prompt moves: "Deine erlaubten Züge:"
prompt request: Wähle einen Zug. Antworte mit seiner Nummer in eckigen Klammern.
prompt own words: "Oder frag in eigenen Worten: Antworte mit „Frage:“ und einer Ja-Nein-Frage."
prompt again: Deine Antwort „{reply}“ ist unbrauchbar. {reason}
reply not text: Sie ist kein Text, sondern {kind}.
reply too long: Sie ist länger als {limit} Zeichen.
reply no move: Sie nennt keinen Zug.
reply several: Sie nennt mehr als einen Zug.
reply not listed: "[{number}] gehört nicht zu deinen erlaubten Zügen."
# The field {detail} is left out, because the rules give it in English only.
reply illegal: Dieser Zug ist jetzt nicht erlaubt.
