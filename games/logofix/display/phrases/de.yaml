# Everything that LogoFix says in German. The keys and their order are those of en.yaml.

# The rules, by their numbers in the manual. wording.py chooses those that a config plays by. A rule
# comes in parts where a refusal or the how-to needs one of them alone.
L1 catalogue: Nur Fragen aus dem Katalog können beantwortet werden.
L1 colour: Nach Farben darf man nicht fragen.
L1 names_stone: "Keine Frage darf einen Stein nennen: Frag nach einer Eigenschaft."
L3: Wer versteckt, legt ungesehen einen Chip unter einen von 25 Steinen. Jeder Stein zeigt ein Ding.
L3 solo: Unter einem zufälligen von 25 Steinen liegt ein Chip. Jeder Stein zeigt ein Ding.
L4 ask: Wer fragt, stellt Ja-Nein-Fragen zu diesem Ding.
L4 split: Eine Frage muss neu sein und auf manche übrigen Steine zutreffen, aber nicht auf alle.
L4 name: Auf einen Stein tippen darf man erst, wenn er einer der letzten zwei ist.
L5: Die Antworten sind ehrlich. Steine, die einer Antwort widersprechen, fallen weg.
L6: Bleibt ein Stein übrig, hat den Chip gefunden, wer zuletzt gefragt hat.
L7 main: >-
  Ist eine Frage des Katalogs strittig, lost das Spiel die Meinung dessen aus, der versteckt hat,
  und antwortet danach. Strittige Steine fallen nur weg, wenn eine Mehrheit geheim dafür stimmt. Der
  Chip liegt nie unter einem Stein, über den abgestimmt wird, doch ein verschonter muss noch
  ausscheiden.
L7 together: Über eine strittige Begründung stimmen die anderen geheim ab. Sie braucht eine Mehrheit.
L8: >-
  Nach einem Ja fragt man weiter. Nach einem Nein fragt der Nächste, außer er hat versteckt. Wer den
  Chip findet, behält ihn. Dann versteckt der Nächste unter neuen Steinen.
L9: "Die meisten Chips gewinnen. Runden: {rounds}."
L10: >-
  Wer fragt, nimmt für jedes Nein einen roten Chip und fragt weiter. In einer Runde fragen beide
  einmal, und weniger rote Chips gewinnen den Punkt. Die meisten Punkte gewinnen. Runden: {rounds}.
L11: Jedes Nein kostet einen roten Chip, ein Ja kostet nichts. Nimm möglichst wenige.
L12 pick: 50 Steine zeigen Dinge. In jedem Durchgang wird einer gezeigt, und alle wählen einen Stein.
L12 reason: Dann begründen alle, warum die beiden zusammengehören.
L12 accepted: >-
  Eine Begründung ist eine Frage. Sie wird anerkannt, wenn sie auf beide Steine zutrifft und auf
  höchstens 25 der 50.
L12 keep: Einen anerkannten Stein behält man, jeder andere geht zurück.
L13: >-
  Wer nach einem Durchgang {goal} Steine hat, gewinnt. Gehen die Steine aus, gewinnen die meisten.
L14 pick: 50 Steine zeigen Dinge. In jeder von drei Runden wählen alle einen und behalten ihn.
L14 reason: In Runde 2 und 3 begründest du, warum er zu deinem ersten gehört.
L14 accepted: >-
  Eine Begründung ist eine Frage. Sie wird anerkannt, wenn sie auf beide Steine zutrifft und auf
  höchstens 25 der 50.
L14 goal: Ihr spielt gemeinsam um möglichst viele anerkannte Gründe.
L15 ask: >-
  Du darfst auch in eigenen Worten fragen, aber nicht nach einer Farbe oder einem bestimmten Stein.
  Ein Schiedsrichter entscheidet für jeden übrigen Stein oder lehnt ab. Eine abgelehnte Frage kostet
  nichts, ebenso eine mit derselben Antwort für alle.
L15 hider: Versteckt ein Mensch, ist er der Schiedsrichter.
L15 catalogue: >-
  Entscheidet kein Mensch, tut es der Katalog: Er kennt seine Fragen in jedem Wortlaut, auch
  verneint oder zwei mit und/oder.
L15 model: Entscheidet kein Mensch, tut es ein Programm. Es weiß nicht, wo der Chip liegt.
L15 object: Einem Menschen dürfen die anderen widersprechen. Dann wird abgestimmt.

# The variants, as a picture's title and in the lobby
title main: LogoFix
title duel: LogoFix zu zweit
title solo: LogoFix solo
title together: "LogoFix: Was gehört zusammen?"
title intro: LogoFix-Einführung
variant main: Hauptspiel
variant duel: Duell
variant solo: Solo
variant together: Was gehört zusammen?
variant intro: Einführung
with votes: "{name} mit Abstimmung"
with split: "{name} mit einem Teil der Steine"
with hidden facts: "{name}, Fakten verdeckt"
with own words: "{name}, in eigenen Worten"
blurb: Unter einem der Steine liegt ein Chip. Finde ihn mit klugen Fragen.

# What lies on the table, and how the players stand
hider: versteckt
asker: fragt
chips: "Chips: {count}"
red chips: "rote Chips: {count}"
points: "Punkte: {count}"
stones kept: "Steine: {count} von {goal}"
of goal: "{count} von {goal}"
reasons: "anerkannt: {count}"
holds up: zeigt {stone}
keeps: behält {stones}
stones left: "übrige Steine: {count}"
shown: Gezeigt
questions: Fragen
quoted: „{text}“
argument: "{player} zu {first} und {second}: {question}"
facts: "Worauf jede Frage zutrifft:"
true of: ja für {stones}
disputed for: strittig für {stones}
no stones: keinen

# Marks on stones, answers and verdicts
chip: Chip
found: gefunden
at stake: strittig
spared: verschont
empty: leer
yes: ja
no: nein
accepted: anerkannt
rejected: abgelehnt
voting: in Abstimmung

# Who has to decide what
phase hide: "{player} versteckt den Chip"
phase ask: "{player} fragt"
phase judge: "{player} entscheidet über die Frage"
phase object: "{player} darf widersprechen"
phase vote: "{player} stimmt ab"
phase pick: "{player} wählt einen Stein"
phase reason: "{player} begründet"

# A move that can be made
move hide: den Chip unter {stone} verstecken
move secret hide: den Chip verstecken
move ask: "fragen: {question}"
move name: auf {stone} tippen
move pick: "{stone} wählen"
move reason: begründen mit {question}
move remove: dafür stimmen, die strittigen Steine wegzunehmen
move spare: dafür stimmen, die strittigen Steine liegen zu lassen
move accept: für die Begründung stimmen
move reject: gegen die Begründung stimmen
move secret vote: geheim abstimmen
move rule: mit Ja entscheiden für {stones}
move refuse: "die Frage ablehnen: {reason}"
move object: widersprechen bei {stones}
move no objection: die Entscheidung hinnehmen

# A move that was made
did hide: Chip unter {stone} versteckt
did secret hide: Chip versteckt
did name: auf {stone} getippt
did pick: "{stone} gewählt"
did vote yes: dafür gestimmt
did vote no: dagegen gestimmt
did secret vote: abgestimmt
did rule: entschieden (Ja für {count})
did object: "widersprochen (Steine: {count})"
did not object: einverstanden

# Ballots
ballot stones: Sollen die markierten Steine weg?
ballot stones tie: "Dafür braucht es eine Mehrheit: Gleichstand verschont sie."
ballot reason: Trifft die Begründung {question} auf beide Steine zu?
ballot reason tie: "Dafür braucht es eine Mehrheit: Gleichstand lehnt ab."

# Why a move is refused, where the rule's text alone would not say
already asked: Diese Frage wurde zu diesen Steinen schon gestellt.
vote first: Zuerst wird abgestimmt.
pick first: Wähle erst einen Stein aus der Mitte und sag dann, was beide Steine gemeinsam haben.
no own words now: Eigene Worte gehen jetzt nicht, oder das sind keine der übrigen Steine.

# Questions in own words, and why a judge refuses one
waiting: Die Frage lautet {question}
leaving: "{answer}, also fielen weg: {stones}"
refused: "abgelehnt: {reason}"
was refused: "{question} wurde abgelehnt, was nichts kostet: {reason}"
because cannot: sie lässt sich nicht entscheiden
because not_yes_no: sie ist keine Ja-Nein-Frage
because colour: sie fragt nach einer Farbe
because names_stone: sie nennt einen Stein
because catalogue: der Katalog kennt nur seine eigenen Fragen, auch verneint oder zwei mit und/oder
because unavailable: der Schiedsrichter hat nicht geantwortet
because unusable: die Antwort des Schiedsrichters war unbrauchbar
because asked: sie wurde schon gestellt
because split: sie hat für alle übrigen Steine dieselbe Antwort

# Notes on what a player has typed
to hider: in deinen Worten; wer versteckt hat, entscheidet
to judge: in deinen Worten; der Schiedsrichter entscheidet
no ruling: >-
  Das kann der Katalog nicht entscheiden: Er kennt seine Fragen, auch verneint oder zwei mit
  und/oder.
reading: "verstanden als: {terms}"
reading term: „{question}“
reading negated: nicht „{question}“
reading and: " und "
reading or: " oder "
differs opposite: das Gegenteil deiner Frage
differs part: nur ein Teil deiner Frage
differs both: „{adds}“ statt „{lacks}“
differs adds: zusätzlich „{adds}“
differs lacks: ohne „{lacks}“
differs subject: anderes Subjekt
differs neither: bedeutet vielleicht etwas anderes

# Results. outcomes.py chooses the sentences.
stones removed: "Abstimmung: Eine Mehrheit nimmt weg: {stones}."
stones spared: "Die Abstimmung verschont {stones}: Es gab keine Mehrheit fürs Wegnehmen."
reason voted for: "Abstimmung: Eine Mehrheit erkennt die Begründung {question} an."
reason voted against: "Abstimmung: Keine Mehrheit erkennt die Begründung {question} an."
reason untrue: "{question} trifft nicht zu auf {stones}."
reason too broad: >-
  {question} passt auf zu viele Steine: auf {count} der 50, und höchstens 25 sind erlaubt.
ran out: Die Steine sind ausgegangen, also gewinnen die meisten Steine.
in round: "Runde {round}:"
chip found: "{player} hat den Chip unter {stones} gefunden."
chip found (you): Du hast den Chip unter {stones} gefunden.
round won: "{player} gewinnt die Runde."
round won (you): Du gewinnst die Runde.
round tied: Die Runde endet unentschieden, niemand bekommt den Punkt.
red chips of round: "Rote Chips: {chips_by_seat}."
points so far: "Punkte bisher: {points_by_seat}"
points of match: "Die meisten Punkte gewinnen die Partie: {points_by_seat}"
chips of match: "Die meisten Chips gewinnen die Partie: {chips_by_seat}"
solo result: "Rote Chips: {count}"
intro result: "Anerkannte Gründe: {count} von {all}"
flaw untrue: stimmt nicht für beide
flaw too broad: passt auf zu viele
flaw outvoted: keine Mehrheit

# The page: the how-to, around the rules' texts
how hide: Ein Chip, 25 Steine
how ask: Frag nach einer Eigenschaft
tip ask: >-
  Tippe eine Frage, wie du sie sagen würdest, oder wähle eine aus der Liste; die Antwort kommt von
  selbst.
how sort: Steine scheiden aus
how pick: Wähle einen Stein
how reason: Sag, warum
how win: So gewinnst du
how own words: Deine eigenen Worte
how vote: Streitfälle
example question: Kann es fliegen?
example own words: Lebt es nicht?

# The page: what the player should do now
do hide: "Verstecke den Chip: Wähle einen Stein"
do ask: "Stell eine Frage: Noch {count} Steine"
do name: "Noch zwei: Tippe auf einen oder frag"
do vote: Stimme geheim ab
do judge: Markiere jeden Stein, auf den die Frage zutrifft
do object: Markiere, was bleiben soll, oder stimme zu
do first pick: Wähle zu Beginn irgendeinen Stein
do pick: Wähle einen Stein, der etwas mit {stone} gemeinsam hat
do reason: Was trifft auf {first} und {second} zu?

# The page: the question box
box ask: Tippe eine Frage …
box own words: Frag in eigenen Worten …
box reason: Was trifft auf beide zu?
box no match: So eine Frage gibt es im Katalog nicht. Versuch ein anderes Wort.
box pick one: Nicht dasselbe, was du getippt hast. Wähle, falls etwas passt.
box too broad: "passt auf zu viele Steine: {count} der 50"
box give anyway: >-
  Ein Grund darf auf höchstens 25 Steine passen. Wähle ihn noch einmal, wenn du ihn trotzdem willst.
box judging: Warten auf die Entscheidung …
box refused: "Abgelehnt, was nichts kostet: {reason}"

# The page: buttons, and labels for screen readers
button remove: Wegnehmen
button spare: Liegen lassen
button accept: Anerkennen
button reject: Ablehnen
button rule: "Ja für {count}: fertig"
button invert: Umkehren
button refuse: Ablehnen
button no objection: Einverstanden
button object: Über {count} abstimmen
refuse menu: Oder ablehnen, denn …
object heading: Die blassen Steine fielen weg. Widersprichst du?
label facts: Zeigen, auf welche Steine eine Frage zutrifft
label stones: Die Steine
label asked: Bisher gefragt
label shown: Was gehört dazu?
label applies: Trifft auf {count} der übrigen Steine zu

# The terminal: what to type, and the commands
type stone: Tippe Nummer oder Namen eines Steins.
type ask: Tippe eine Frage oder ein Wort daraus; bei zwei Steinen auch einen davon.
type own words: Frag in eigenen Worten; bei zwei Steinen darfst du einen nennen.
type reason: Tippe eine Frage, die auf beide Steine zutrifft, oder ein Wort daraus.
type judge: Tippe die Nummern aller Steine, auf die das zutrifft, `keine` oder `ablehnen`.
type object: Tippe die Nummern der Steine, über die abgestimmt werden soll, oder `keine`.
type vote: Tippe `ja` oder `nein`.
command yes: ja, j
command no: nein, n
command none: keine
command refuse: ablehnen

# Words by which a language model's reply casts a vote, or joins two questions
reply yes: ja, wegzunehmen, wegnehmen, für die Begründung
reply no: nein, liegen, gegen, dagegen
reply joining: und, oder, aber
