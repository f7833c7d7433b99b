# Everything that Unikato says in German. The keys and their order are those of en.yaml.

# The rules, by their numbers in the manual. wording.py chooses those that a config plays by.
U1: >-
  Es gibt 81 Plättchen, eines für jede Kombination von vier Merkmalen: Farbe, Hintergrund, Form und
  Größe.
U2: >-
  Jeder der {players} Spieler beginnt mit {rack_size} Plättchen auf einer verdeckten Bank. Der
  Vorrat liegt offen, der Rest ist im Beutel.
U2 solo: >-
  Du beginnst mit {rack_size} Plättchen auf deiner Bank. Der Vorrat liegt offen, der Rest ist im
  Beutel.
U3: >-
  In deinem Zug legst du Plättchen von deiner Bank an oder tauschst eines. Passen darfst du nur,
  wenn beides nicht geht.
U4: >-
  Ein Plättchen kommt auf ein freies Feld neben ein liegendes. Von jedem Plättchen, mit dem es eine
  Kante teilt, muss es sich in genau einem Merkmal unterscheiden.
U5: >-
  Du darfst eine Kette legen, jedes weitere Plättchen neben das eben gelegte, und jederzeit
  aufhören.
U6: >-
  Hat ein Plättchen deiner ersten Kette zwei oder mehr Plättchen berührt, bekommst du danach eine
  Bonusaktion: eine weitere Kette legen, tauschen oder verzichten.
U7: >-
  Zum Tauschen legst du ein Plättchen in den Vorrat. Dann nimmst du ein anderes daraus oder ziehst
  eines aus dem Beutel.
U8 full: Nach deinem Zug wird deine Bank aus dem Beutel aufgefüllt, solange er reicht.
U8 one: >-
  Hast du am Ende deines Zugs weniger als {rack_size} Plättchen, nimmst du eines aus dem Vorrat
  (kein eben abgegebenes) oder ziehst eines.
U9: >-
  Wer das letzte Plättchen seiner Bank anlegt, gewinnt die Runde sofort, noch vor dem Auffüllen.
U10: >-
  In einem Leerzug wird nichts angelegt oder gezogen. Nach {idle} Leerzügen in Folge ist der Vorrat
  für einen Zug gesperrt. Ist der Beutel leer, endet stattdessen die Runde.
U10 winner: Dann gewinnen die wenigsten Plättchen, bei Gleichstand, wer zuletzt angelegt hat.
U11: >-
  Die Partie hat {rounds} Runden. Jedes Plättchen, das nach einer Runde auf deiner Bank bleibt, ist
  ein Minuspunkt. Die wenigsten Punkte gewinnen.
U12: Jedes Plättchen, das du anlegst, ist ein Punkt. Die meisten Punkte gewinnen.
U12 solo: Jedes Plättchen, das du anlegst, ist ein Punkt.
U12 last tile: >-
  Legst du das letzte Plättchen deiner Bank an, endet dein Zug sofort, ohne Bonus, und du füllst
  auf. Ist der Beutel dann schon leer, endet die Runde.
U12 match: Die Partie hat {rounds} Runden, deren Punkte zusammengezählt werden.
U13: Du spielst eine Runde allein. Lege in {count} Zügen möglichst viele Plättchen an.
U13 (one): Du spielst eine Runde allein. Lege in einem Zug möglichst viele Plättchen an.

# A tile's name. The forms with "the" are the object of a move.
circle: "{size}er {colour}er Kreis auf {background}"
cross: "{size}es {colour}es Kreuz auf {background}"
square: "{size}es {colour}es Quadrat auf {background}"
the circle: den {size}en {colour}en Kreis auf {background}
the cross: das {size}e {colour}e Kreuz auf {background}
the square: das {size}e {colour}e Quadrat auf {background}
small: klein
medium: mittelgroß
large: groß
yellow: gelb
blue: blau
pink: pink
white: Weiß
grey: Grau
black: Schwarz
legend: |-
  Plättchen: Farbe Y gelb, B blau, P pink; Hintergrund w weiß, g grau, k schwarz;
  Form o Kreis, + Kreuz, # Quadrat; Größe 1 klein, 2 mittel, 3 groß; * zuletzt gelegt

# What lies on the table, and how the players stand
rack: Deine Bank
pool: Vorrat
bag: Beutel
given: Eben abgegeben
tiles: "{count} Plättchen"
tiles (one): 1 Plättchen
known: "bekannt: {tiles}"
penalties: "Minuspunkte: {count}"
points: "{count} Punkte"
points (one): 1 Punkt
turns left: noch {count} Züge
turns left (one): letzter Zug
bonus: Bonus
bonus earned: Bonus verdient
in bonus: Bonusaktion
chain: Kette aus {count}
idle: "Leerzüge: {count}"
take blocked: Vorrat gesperrt

# Who has to decide what
phase turn: "{player}: anlegen oder tauschen"
phase chain: "{player}: weiter anlegen oder aufhören"
phase bonus: "{player}: Bonus! Anlegen, tauschen oder verzichten"
phase swap: "{player}: zum Tausch nehmen oder ziehen"
phase refill: "{player}: zum Auffüllen nehmen oder ziehen"

# A move that can be made. `end` means one of four things.
move place: "{tile} bei ({x}, {y}) anlegen"
move give: "{tile} in den Vorrat legen"
move take: "{tile} aus dem Vorrat nehmen"
move draw: ein Plättchen aus dem Beutel ziehen
move pass: passen
move end turn: den Zug beenden
move to bonus: die Kette beenden und den Bonus nutzen
move decline: auf den Bonus verzichten

# A move that was made
did place: "{tile} angelegt"
did give: "{tile} abgegeben"
did take: "{tile} genommen"
did draw: aus dem Beutel gezogen
did end: aufgehört

# Why a move is refused, where the rule's text alone would not say
empty bag: Der Beutel ist leer.
just given: Das eben abgegebene Plättchen darfst du nicht zurücknehmen.
pool closed: >-
  Der Vorrat ist für diesen Zug gesperrt, weil in {count} Zügen nichts angelegt oder gezogen wurde.

# Results. host.py chooses the sentences.
in round: "Runde {round}:"
went out: "{player} hat das letzte Plättchen angelegt."
went out (you): Du hast dein letztes Plättchen angelegt.
rack emptied: "{player} hat die Bank geleert, damit endet der Zug."
rack emptied (you): Du hast deine Bank geleert, damit endet der Zug.
stalemate: "Nichts geht mehr: Der Beutel ist leer, und in {count} Zügen wurde nichts angelegt."
fewest win: Die wenigsten Plättchen gewinnen.
tie broken: Bei Gleichstand gewinnt, wer zuletzt angelegt hat.
out of turns: Das war der letzte Zug.
tiles left: "Übrige Plättchen: {tiles_by_seat}"
penalties so far: "Minuspunkte bisher: {points_by_seat}"
penalties of match: "Die wenigsten Minuspunkte gewinnen die Partie: {points_by_seat}"
points so far: "Punkte bisher: {points_by_seat}"
points of match: "Die meisten Punkte gewinnen die Partie: {points_by_seat}"
points of game: "Punkte: {points_by_seat}"
solo result: "Angelegte Plättchen: {count}"

# The page: the lobby
blurb: 81 Plättchen, keine zwei gleich. Lege Ketten, um deine Bank zu leeren oder zu punkten.
for 1: Solo
for 2: Zu zweit
for 3: Zu dritt
for 4: Zu viert
match: Über {rounds} Runden
boxed: Eins nachziehen
for points: "{name}, um Punkte"

# The page: the how-to, around the rules' texts
how places: Bank, Vorrat und Beutel
tip places: >-
  Von deiner Bank legst du Plättchen auf den Tisch. Mit dem Vorrat tauschst du, und aus dem Beutel
  bekommst du verdeckt neue.
how goal: Das Ziel
tip goal: Bis der Beutel leer ist, musst du dafür deine ganze Bank in einem Zug anlegen.
how features: Vier Merkmale
how fit: Genau ein Unterschied
tip fit: Wähle eins auf deiner Bank, um zu sehen, wo es passt.
how chains: Ketten
how bonus: Bonus
how swap: Tauschen und auffüllen
tip swap: Wähle ein Plättchen auf deiner Bank und dann eins aus dem Vorrat oder den Beutel.
how stalemate: Stillstand

# The page: what the player should do now
do turn place give: "Du bist dran: anlegen oder tauschen"
do turn place: "Du bist dran: Lege ein Plättchen an"
do turn give: "Nichts passt: Tausche ein Plättchen"
do turn: "Du kannst weder anlegen noch tauschen: Passe"
do chain: Setze die Kette fort oder hör auf
do chain stuck: An deine Kette passt nichts mehr
do bonus place give: Bonus! Anlegen, tauschen oder auslassen
do bonus place: Bonus! Anlegen oder auslassen
do bonus give: "Bonus! Nichts passt: tauschen oder auslassen"
do bonus: "Du kannst weder anlegen noch tauschen: Lass den Bonus aus"
do swap: Nimm eins aus dem Vorrat oder zieh
do refill: "Auffüllen: Nimm aus dem Vorrat oder zieh"
do take: "Der Beutel ist leer: Nimm eins aus dem Vorrat"
do draw closed: "Der Vorrat ist gesperrt: Zieh aus dem Beutel"
do draw: Zieh ein Plättchen aus dem Beutel
pool closes: >-
  Wird in {count} weiteren Zügen nichts angelegt oder gezogen, wird der Vorrat gesperrt.
pool closes (one): Wird in diesem Zug nichts angelegt oder gezogen, wird der Vorrat gesperrt.
round ends: Stillstand in {count} Zügen, wenn niemand anlegt. Dann endet die Runde.
round ends (one): Stillstand nach diesem Zug, wenn nichts angelegt wird. Dann endet die Runde.

# The page: buttons, and labels for screen readers
button swap: Tauschen
button pass: Passen
button end turn: Zug beenden
button to bonus: Weiter zum Bonus
button decline: Bonus auslassen
zoom in: Vergrößern
zoom out: Verkleinern
show all: Den ganzen Tisch zeigen
label table: Der Tisch. Pfeiltasten verschieben, Plus und Minus zoomen, 0 zeigt alles.
label bag: Aus dem Beutel ziehen (noch {count})
label cell: Bei {x}, {y} anlegen
label fits: "{tile}, passt"

# The terminal: what to type, and the commands
type lay: >-
  Tippe ein Plättchen, um zu sehen, wo es passt, `PLÄTTCHEN X Y` zum Anlegen, `geben PLÄTTCHEN` oder
  `ende`.
type take or draw: Tippe `nehmen PLÄTTCHEN` oder `ziehen`.
type take: Tippe `nehmen PLÄTTCHEN`.
type draw: Tippe `ziehen`.
command give: geben
command take: nehmen
command draw: ziehen
command end: ende, passen

# Words by which a language model's reply names a move
reply place: anlegen
reply give: in den Vorrat, abgeben, gebe, tausche, tauschen
reply take: nehmen, nehme, nimm
reply draw: ziehen, ziehe
reply end: beenden, beende, aufhören, passen, passe, verzichten, verzichte
