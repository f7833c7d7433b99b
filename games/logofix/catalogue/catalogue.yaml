# LogoFix's built-in catalogue. It is model-labelled: a language model estimated each
# agreement, the share of people who would answer yes.
#
# Under `agreement`, each share lists the ids of its stones, separated by spaces.
# A stone that a question does not list has the share 0.
# At most 0.25 is a clear no, at least 0.75 a clear yes, and the ruling is yes above 0.5.
#
# `same` and `opposite` list other wordings of a question and of its negation, and `near` words
# that should only suggest it. Semicolons part the entries, and a/b stands for either word.
# They are model-written too. Editing them does not change which records and weights fit.
#
# To make your own:  logikato catalogue export mine.yaml
# After editing it:  logikato catalogue check mine.yaml

stones:
  cat: {en: cat, de: Katze, emoji: "🐈"}
  dog: {en: dog, de: Hund, emoji: "🐕"}
  elephant: {en: elephant, de: Elefant, emoji: "🐘"}
  horse: {en: horse, de: Pferd, emoji: "🐎"}
  cow: {en: cow, de: Kuh, emoji: "🐄"}
  pig: {en: pig, de: Schwein, emoji: "🐖"}
  sheep: {en: sheep, de: Schaf, emoji: "🐑"}
  rabbit: {en: rabbit, de: Kaninchen, emoji: "🐇"}
  mouse: {en: mouse, de: Maus, emoji: "🐁"}
  lion: {en: lion, de: Löwe, emoji: "🦁"}
  bear: {en: bear, de: Bär, emoji: "🐻"}
  monkey: {en: monkey, de: Affe, emoji: "🐒"}
  giraffe: {en: giraffe, de: Giraffe, emoji: "🦒"}
  squirrel: {en: squirrel, de: Eichhörnchen, emoji: "🐿️"}
  hedgehog: {en: hedgehog, de: Igel, emoji: "🦔"}
  whale: {en: whale, de: Wal, emoji: "🐋"}
  chicken: {en: chicken, de: Huhn, emoji: "🐔"}
  duck: {en: duck, de: Ente, emoji: "🦆"}
  owl: {en: owl, de: Eule, emoji: "🦉"}
  penguin: {en: penguin, de: Pinguin, emoji: "🐧"}
  fish: {en: fish, de: Fisch, emoji: "🐟"}
  shark: {en: shark, de: Hai, emoji: "🦈"}
  frog: {en: frog, de: Frosch, emoji: "🐸"}
  snake: {en: snake, de: Schlange, emoji: "🐍"}
  turtle: {en: turtle, de: Schildkröte, emoji: "🐢"}
  crocodile: {en: crocodile, de: Krokodil, emoji: "🐊"}
  bee: {en: bee, de: Biene, emoji: "🐝"}
  butterfly: {en: butterfly, de: Schmetterling, emoji: "🦋"}
  ant: {en: ant, de: Ameise, emoji: "🐜"}
  spider: {en: spider, de: Spinne, emoji: "🕷️"}
  snail: {en: snail, de: Schnecke, emoji: "🐌"}
  tree: {en: tree, de: Baum, emoji: "🌳"}
  flower: {en: flower, de: Blume, emoji: "🌷"}
  cactus: {en: cactus, de: Kaktus, emoji: "🌵"}
  mushroom: {en: mushroom, de: Pilz, emoji: "🍄"}
  apple: {en: apple, de: Apfel, emoji: "🍎"}
  banana: {en: banana, de: Banane, emoji: "🍌"}
  strawberry: {en: strawberry, de: Erdbeere, emoji: "🍓"}
  lemon: {en: lemon, de: Zitrone, emoji: "🍋"}
  carrot: {en: carrot, de: Karotte, emoji: "🥕"}
  potato: {en: potato, de: Kartoffel, emoji: "🥔"}
  tomato: {en: tomato, de: Tomate, emoji: "🍅"}
  corn: {en: corn, de: Mais, emoji: "🌽"}
  bread: {en: bread, de: Brot, emoji: "🍞"}
  cheese: {en: cheese, de: Käse, emoji: "🧀"}
  egg: {en: egg, de: Ei, emoji: "🥚"}
  cake: {en: cake, de: Kuchen, emoji: "🍰"}
  ice_cream: {en: ice cream, de: Eiscreme, emoji: "🍦"}
  pizza: {en: pizza, de: Pizza, emoji: "🍕"}
  chocolate: {en: chocolate, de: Schokolade, emoji: "🍫"}
  milk: {en: milk, de: Milch, emoji: "🥛"}
  car: {en: car, de: Auto, emoji: "🚗"}
  bus: {en: bus, de: Bus, emoji: "🚌"}
  train: {en: train, de: Zug, emoji: "🚂"}
  airplane: {en: airplane, de: Flugzeug, emoji: "✈️"}
  helicopter: {en: helicopter, de: Hubschrauber, emoji: "🚁"}
  bicycle: {en: bicycle, de: Fahrrad, emoji: "🚲"}
  boat: {en: boat, de: Boot, emoji: "⛵"}
  tractor: {en: tractor, de: Traktor, emoji: "🚜"}
  rocket: {en: rocket, de: Rakete, emoji: "🚀"}
  doll: {en: doll, de: Puppe, emoji: "🪆"}
  teddy_bear: {en: teddy bear, de: Teddybär, emoji: "🧸"}
  ball: {en: ball, de: Ball, emoji: "⚽"}
  kite: {en: kite, de: Drachen, emoji: "🪁"}
  balloon: {en: balloon, de: Luftballon, emoji: "🎈"}
  skateboard: {en: skateboard, de: Skateboard, emoji: "🛹"}
  sled: {en: sled, de: Schlitten, emoji: "🛷"}
  dice: {en: dice, de: Würfel, emoji: "🎲"}
  piano: {en: piano, de: Klavier, emoji: "🎹"}
  drum: {en: drum, de: Trommel, emoji: "🥁"}
  guitar: {en: guitar, de: Gitarre, emoji: "🎸"}
  trumpet: {en: trumpet, de: Trompete, emoji: "🎺"}
  shoe: {en: shoe, de: Schuh, emoji: "👟"}
  hat: {en: hat, de: Hut, emoji: "👒"}
  sock: {en: sock, de: Socke, emoji: "🧦"}
  dress: {en: dress, de: Kleid, emoji: "👗"}
  glove: {en: glove, de: Handschuh, emoji: "🧤"}
  glasses: {en: glasses, de: Brille, emoji: "👓"}
  ring: {en: ring, de: Ring, emoji: "💍"}
  bed: {en: bed, de: Bett, emoji: "🛏️"}
  chair: {en: chair, de: Stuhl, emoji: "🪑"}
  sofa: {en: sofa, de: Sofa, emoji: "🛋️"}
  door: {en: door, de: Tür, emoji: "🚪"}
  window: {en: window, de: Fenster, emoji: "🪟"}
  bathtub: {en: bathtub, de: Badewanne, emoji: "🛁"}
  toilet: {en: toilet, de: Toilette, emoji: "🚽"}
  lamp: {en: lamp, de: Lampe, emoji: "💡"}
  television: {en: television, de: Fernseher, emoji: "📺"}
  telephone: {en: telephone, de: Telefon, emoji: "☎️"}
  computer: {en: computer, de: Computer, emoji: "💻"}
  clock: {en: clock, de: Uhr, emoji: "⏰"}
  refrigerator: {en: refrigerator, de: Kühlschrank}
  spoon: {en: spoon, de: Löffel, emoji: "🥄"}
  knife: {en: knife, de: Messer, emoji: "🔪"}
  cup: {en: cup, de: Tasse, emoji: "☕"}
  pan: {en: pan, de: Pfanne, emoji: "🍳"}
  bottle: {en: bottle, de: Flasche, emoji: "🍾"}
  key: {en: key, de: Schlüssel, emoji: "🔑"}
  candle: {en: candle, de: Kerze, emoji: "🕯️"}
  broom: {en: broom, de: Besen, emoji: "🧹"}
  soap: {en: soap, de: Seife, emoji: "🧼"}
  toothbrush: {en: toothbrush, de: Zahnbürste, emoji: "🪥"}
  mirror: {en: mirror, de: Spiegel, emoji: "🪞"}
  umbrella: {en: umbrella, de: Regenschirm, emoji: "☂️"}
  book: {en: book, de: Buch, emoji: "📖"}
  pencil: {en: pencil, de: Bleistift, emoji: "✏️"}
  scissors: {en: scissors, de: Schere, emoji: "✂️"}
  hammer: {en: hammer, de: Hammer, emoji: "🔨"}
  ladder: {en: ladder, de: Leiter, emoji: "🪜"}
  backpack: {en: backpack, de: Rucksack, emoji: "🎒"}
  coin: {en: coin, de: Münze, emoji: "🪙"}
  house: {en: house, de: Haus, emoji: "🏠"}
  castle: {en: castle, de: Burg, emoji: "🏰"}
  bridge: {en: bridge, de: Brücke, emoji: "🌉"}
  tent: {en: tent, de: Zelt, emoji: "⛺"}
  sun: {en: sun, de: Sonne, emoji: "☀️"}
  moon: {en: moon, de: Mond, emoji: "🌙"}
  cloud: {en: cloud, de: Wolke, emoji: "☁️"}
  rainbow: {en: rainbow, de: Regenbogen, emoji: "🌈"}
  mountain: {en: mountain, de: Berg, emoji: "⛰️"}
  rock: {en: rock, de: Felsbrocken, emoji: "🪨"}
  fire: {en: fire, de: Feuer, emoji: "🔥"}
  snowman: {en: snowman, de: Schneemann, emoji: "⛄"}
  feather: {en: feather, de: Feder, emoji: "🪶"}
  seashell: {en: seashell, de: Muschel, emoji: "🐚"}
  leaf: {en: leaf, de: Blatt, emoji: "🍃"}
  nest: {en: nest, de: Nest, emoji: "🪹"}

questions:
  animal:
    en: Is it an animal?
    de: Ist es ein Tier?
    same: is it a creature/beast; does it belong to the animal kingdom; is it part of the animal
      kingdom; is it a member of the animal kingdom; gehört/zählt es zu den Tieren; gehört es zum
      Tierreich; gehört es zur Tierwelt; ist es eine Tierart
    near: critter; wildlife; fauna; tierisch; Viech; Vieh
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear monkey giraffe squirrel
        hedgehog whale chicken duck owl penguin shark frog snake turtle crocodile
      0.9: fish snail
      0.85: bee butterfly ant spider
      0.2: teddy_bear seashell

  mammal:
    en: Is it a mammal?
    de: Ist es ein Säugetier?
    same: does it belong to the mammals; does it suckle/nurse its young; ist es ein Säuger;
      gehört/zählt es zu den Säugetieren; säugt es seine Jungen
    near: mammalian; gives birth to live young; feeds its babies milk; warm-blooded; säugen; lebend
      gebären; Junge zur Welt bringen
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear monkey giraffe squirrel
        hedgehog
      0.9: whale
      0.15: penguin shark

  bird:
    en: Is it a bird?
    de: Ist es ein Vogel?
    same: does it belong to the birds; is it a species of bird; gehört/zählt es zu den Vögeln; ist
      es eine Vogelart
    near: feathers; feathered; beak; poultry; fowl; avian; Federn; Gefieder; Schnabel; Geflügel;
      Federvieh
    agreement:
      1.0: duck owl
      0.9: chicken penguin

  insect:
    en: Is it an insect?
    de: Ist es ein Insekt?
    same: does it belong to the insects; gehört/zählt es zu den Insekten
    near: bug; creepy-crawly; beetle; six legs; Käfer; Krabbeltier; Ungeziefer; sechs Beine
    agreement:
      1.0: bee ant
      0.95: butterfly
      0.55: spider
      0.2: snail

  plant:
    en: Is it a plant or part of one?
    de: Ist es eine Pflanze oder ein Teil davon?
    same: is it a plant; ist es eine Pflanze; is it a plant or part of a plant; is it a plant or a
      plant part; ist es eine Pflanze oder ein Teil einer Pflanze; ist es eine Pflanze oder ein
      Pflanzenteil
    near: comes from a plant; vegetation; flora; botanical; roots; photosynthesis; pflanzlich;
      Gewächs; Wurzeln; blüht
    agreement:
      1.0: tree flower cactus leaf
      0.9: apple banana strawberry lemon carrot potato tomato corn
      0.6: mushroom

  fruit:
    en: Is it a fruit?
    de: Ist es Obst?
    same: is it a piece of fruit; ist es eine Frucht/Obstsorte; ist es ein Obst; gehört/zählt es zum
      Obst; ist es ein Stück Obst
    near: fruity; berry; juicy; Früchte; fruchtig; Beere; saftig
    agreement:
      1.0: apple banana strawberry lemon
      0.45: tomato

  vegetable:
    en: Is it a vegetable?
    de: Ist es Gemüse?
    same: is it a veggie/veg; ist es ein Gemüse; ist es eine Gemüsesorte; gehört/zählt es zum Gemüse
    near: veggies; greens; salad; Salat; Grünzeug
    agreement:
      1.0: carrot
      0.85: potato corn
      0.7: tomato
      0.45: mushroom

  vehicle:
    en: Is it a vehicle?
    de: Ist es ein Fahrzeug?
    same: is it a means/mode of transport/transportation; is it a form of transport/transportation;
      ist es ein Verkehrsmittel/Fortbewegungsmittel/Transportmittel/Gefährt; gehört/zählt es zu den
      Fahrzeugen
    near: transport; transportation; used for travel; get around; get from one place to another;
      traffic; road; Verkehr; Fortbewegung; transportieren; Straße; von A nach B kommen
    agreement:
      1.0: car bus tractor
      0.9: train airplane helicopter bicycle boat
      0.8: rocket
      0.6: sled
      0.45: skateboard

  toy:
    en: Is it a toy?
    de: Ist es ein Spielzeug?
    same: is it a plaything; is it a child's/children's/kid's toy; ist es ein Kinderspielzeug;
      gehört/zählt es zum Spielzeug; gehört es zu den Spielsachen
    near: toy shop; toy box; for kids; Spielsachen; Spielwaren; für Kinder
    agreement:
      1.0: doll teddy_bear
      0.9: ball kite
      0.8: balloon
      0.7: dice
      0.65: skateboard sled
      0.35: bicycle drum
      0.15: train snowman

  instrument:
    en: Can you make music with it?
    de: Kann man damit Musik machen?
    same: is it a musical/music instrument; can you play music on/with it; can you make music on it;
      is it used to make/play music; is it used for making/playing music; can you use it to
      make/play music; ist es ein Musikinstrument; kann man damit/darauf musizieren; macht man damit
      Musik; kann man darauf Musik machen/spielen; kann man damit Musik spielen
    near: instrument; musical; orchestra; band; melody; tune; song; Orchester; Melodie; Lied;
      Musiker
    agreement:
      1.0: piano drum guitar trumpet
      0.45: computer
      0.3: spoon bottle
      0.2: telephone pan

  wear:
    en: Can you wear it?
    de: Kann man es am Körper tragen?
    same: is it wearable; can you wear it on your body; trägt man es am Körper; wird es am Körper
      getragen; kann man es anziehen
    near: clothing; clothes; garment; put it on; worn; apparel; outfit; accessory;
      jewellery/jewelry; fashion; Kleidung; Kleidungsstück; anziehen; zieht man es an; aufsetzen;
      Klamotten; Schmuck; Mode
    agreement:
      1.0: shoe hat sock dress glove glasses ring
      0.8: backpack
      0.3: clock
      0.2: flower feather

  furniture:
    en: Is it furniture?
    de: Ist es ein Möbelstück?
    same: is it a piece/item of furniture; ist es ein Möbel; gehört/zählt es zu den Möbeln; gehört
      es zum Mobiliar
    near: furnishing; furnish a room; living room; Einrichtung; Einrichtungsgegenstand; Mobiliar;
      Wohnzimmer
    agreement:
      1.0: bed chair sofa
      0.6: lamp
      0.45: piano mirror
      0.3: television refrigerator
      0.2: bathtub clock

  tool:
    en: Is it a tool?
    de: Ist es ein Werkzeug?
    same: can you use it as a tool; is it used as a tool; gehört/zählt es zu den Werkzeugen;
      benutzt/verwendet/nutzt man es als Werkzeug; kann man es als Werkzeug benutzen/verwenden
    near: utensil; implement; toolbox; workshop; repair; fix things; work with it; DIY; Werkstatt;
      Handwerker; reparieren; damit arbeiten; basteln
    agreement:
      1.0: hammer
      0.85: knife scissors
      0.65: broom ladder
      0.55: pencil
      0.45: computer spoon key toothbrush
      0.35: tractor pan
      0.2: telephone umbrella

  building:
    en: Is it a building?
    de: Ist es ein Gebäude?
    same: ist es ein Bauwerk
    near: structure; architecture; construction; roof; walls; live in it; Bau; Dach; Wände; darin
      wohnen
    agreement:
      1.0: house castle
      0.4: bridge
      0.3: tent

  pet:
    en: Do people keep it as a pet?
    de: Hält man es als Haustier?
    same: is it a pet; is it a house/household/domestic/family pet; can it be a pet; can you
      have/own it as a pet; ist es ein Haustier; kann man es als Haustier halten/haben; wird es als
      Haustier gehalten; halten/haben Menschen es als Haustier; hat man es als Haustier
    near: keep at home; zu Hause halten; tame; domesticated; domestic animal; companion; wild; zahm;
      Heimtier; Wildtier
    agreement:
      1.0: cat dog
      0.9: rabbit
      0.85: fish
      0.8: turtle
      0.65: mouse
      0.55: horse snake
      0.4: frog
      0.35: hedgehog chicken spider
      0.3: pig monkey duck
      0.2: sheep snail
      0.15: cow

  alive:
    en: Is it alive?
    de: Lebt es?
    same: is it living; is it a living being/creature/organism; is it an organism; is it a life
      form; does it live; ist es ein Lebewesen; ist es lebendig/lebend/belebt; ist es am Leben; ist
      es ein lebendes/lebendiges Wesen
    opposite: is it inanimate/lifeless/nonliving; ist es unbelebt/leblos
    near: life; breathe; dead; die; animate; atmet; atmen; tot; sterben
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear monkey giraffe squirrel
        hedgehog whale chicken duck owl penguin fish shark frog snake turtle crocodile bee butterfly
        ant spider snail
      0.95: tree flower cactus
      0.8: mushroom
      0.55: leaf
      0.4: apple banana strawberry lemon carrot potato tomato corn
      0.2: egg seashell

  grows:
    en: Does it grow?
    de: Wächst es?
    same: can it grow; is it growing; does it grow over time; does it grow bigger/larger; does it
      get bigger/larger over/with time; kann es wachsen; wächst es mit der Zeit; wird es mit der
      Zeit größer
    near: growth; get bigger; increase in size; Wachstum; wird es größer
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear monkey giraffe squirrel
        hedgehog whale chicken duck owl penguin fish shark frog snake turtle crocodile bee butterfly
        ant spider snail tree flower cactus mushroom
      0.95: apple banana strawberry lemon carrot potato tomato corn leaf
      0.6: feather
      0.45: fire seashell
      0.35: egg cloud
      0.2: moon mountain

  man_made:
    en: Is it made by people?
    de: Wird es von Menschen hergestellt?
    same: is it man-made/manmade/human-made/artificial/manufactured; is/was it
      made/built/created/produced/manufactured by people/humans/man; do people
      make/manufacture/produce it; did people/humans/someone make it; ist es
      künstlich/menschengemacht; ist/wird/wurde es von Menschen
      gemacht/hergestellt/gebaut/geschaffen/erschaffen; ist/wurde es von Menschenhand
      gemacht/geschaffen; wird/ist/wurde es künstlich hergestellt; haben Menschen es
      gemacht/hergestellt/gebaut; stellen Menschen es her
    opposite: is it natural; does it occur naturally; is it naturally occurring; ist es natürlich;
      ist es natürlich entstanden; ist es natürlichen Ursprungs
    near: factory; invented; synthetic; nature; comes from nature; produced; Fabrik; produziert;
      erfunden; Natur; kommt aus der Natur
    agreement:
      1.0: car bus train airplane helicopter bicycle boat tractor rocket doll teddy_bear ball kite
        balloon skateboard sled dice piano drum guitar trumpet shoe hat sock dress glove glasses
        ring bed chair sofa door window bathtub toilet lamp television telephone computer clock
        refrigerator spoon knife cup pan bottle key candle broom soap toothbrush mirror umbrella
        book pencil scissors hammer ladder backpack coin house castle bridge tent
      0.95: bread cake ice_cream pizza chocolate snowman
      0.9: cheese
      0.45: fire
      0.2: milk

  legs:
    en: Does it have legs?
    de: Hat es Beine?
    same: ist es etwas mit Beinen; is it something with legs
    opposite: is it legless; ist es beinlos
    near: feet; limbs; paws; walk; two legs; Füße; Pfoten; laufen; zwei Beine
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear monkey giraffe squirrel
        hedgehog chicken duck owl penguin frog turtle crocodile ant spider
      0.9: bee butterfly doll teddy_bear chair
      0.65: piano bed
      0.55: sofa
      0.35: ladder

  four_legs:
    en: Does it walk on four legs?
    de: Läuft es auf vier Beinen?
    same: does/can it walk/go/move/run on four legs/feet; does/can it walk/go/move on all fours; is
      it a quadruped; is it a four-legged animal/creature; läuft/geht es auf vier
      Beinen/Pfoten/Füßen; läuft/geht es auf allen vieren; ist es ein Vierbeiner
    near: four paws; has four legs; four-legged; hat vier Beine; vierbeinig
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear giraffe squirrel hedgehog
        turtle crocodile
      0.65: frog
      0.5: monkey

  wings:
    en: Does it have wings?
    de: Hat es Flügel?
    same: is it winged; is it something with wings; ist es geflügelt; ist es etwas mit Flügeln
    opposite: is it wingless; ist es flügellos
    near: flap; Schwingen; Tragflächen; flattern
    agreement:
      1.0: chicken duck owl bee butterfly airplane
      0.85: penguin
      0.3: rocket kite
      0.2: ant helicopter

  tail:
    en: Does it have a tail?
    de: Hat es einen Schwanz?
    same: hat es einen Schweif
    opposite: is it tailless; ist es schwanzlos
    near: wag; wedeln; Schwänzchen; Schwanzflosse
    agreement:
      1.0: cat dog elephant horse cow pig rabbit mouse lion monkey giraffe squirrel crocodile
      0.9: sheep whale fish shark
      0.8: bear duck turtle
      0.7: chicken owl snake
      0.65: penguin kite
      0.6: airplane
      0.5: helicopter
      0.35: hedgehog

  fur:
    en: Does it have fur?
    de: Hat es ein Fell?
    same: is it furry; is it covered in/with fur; does it have a furry coat; does it have a coat of
      fur; hat es einen Pelz; ist es pelzig; ist es mit Fell bedeckt
    near: hair; hairy; fuzzy; fluffy; wool; woolly; pelt; Haare; haarig; behaart; flauschig; Wolle
    agreement:
      1.0: cat dog rabbit mouse lion bear monkey squirrel
      0.85: horse cow sheep giraffe
      0.7: teddy_bear
      0.4: hedgehog
      0.2: pig penguin bee spider
      0.1: elephant

  shell:
    en: Does it have a shell or a peel?
    de: Hat es eine Schale oder einen Panzer?
    same: does it have a peel or a shell; hat es einen Panzer oder eine Schale
    near: shell; can you peel it; rind; skin; husk; armour/armor; Schale; Panzer; schälen;
      gepanzert; Gehäuse; Haut; Hülle
    agreement:
      1.0: turtle snail banana lemon egg
      0.9: apple potato seashell
      0.55: carrot
      0.45: tomato corn
      0.3: crocodile
      0.2: ant cheese

  face:
    en: Does it have a face?
    de: Hat es ein Gesicht?
    opposite: is it faceless; ist es gesichtslos
    near: eyes; nose; mouth; head; ears; Augen; Nase; Mund; Kopf; Ohren
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear monkey giraffe squirrel
        hedgehog whale chicken duck owl penguin
      0.95: frog turtle crocodile doll teddy_bear snowman
      0.9: fish shark snake
      0.75: bee butterfly ant spider
      0.6: snail
      0.45: clock
      0.35: coin
      0.2: moon

  teeth:
    en: Does it have teeth?
    de: Hat es Zähne?
    same: hat es ein Gebiss
    opposite: is it toothless; ist es zahnlos
    near: tooth; fangs; bite; chew; Zahn; beißen; beißt; kauen
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear monkey giraffe squirrel
        hedgehog shark crocodile
      0.85: snake
      0.65: whale
      0.55: fish
      0.3: key
      0.2: frog turtle spider knife

  lays_eggs:
    en: Does it lay eggs?
    de: Legt es Eier?
    same: can it lay eggs; is it egg-laying; is it an egg-laying animal; kann es Eier legen; ist es
      eierlegend
    near: hatch from an egg; oviparous; spawn; schlüpft aus einem Ei; brütet; laicht
    agreement:
      1.0: chicken duck owl penguin
      0.95: fish frog snake turtle crocodile
      0.85: bee butterfly ant spider
      0.7: snail
      0.4: shark

  hunts:
    en: Does it hunt other animals?
    de: Jagt es andere Tiere?
    same: does/can it hunt; does it hunt animals/prey; is it a predator/hunter; is it predatory;
      does it prey on other animals; does it prey on animals; ist es ein Raubtier/Jäger/Räuber; jagt
      es; jagt es Tiere/Beute; geht es auf die Jagd; macht es Jagd auf andere Tiere
    near: carnivore; carnivorous; eats meat; meat-eater; eats other animals; catch prey; kill;
      herbivore; Fleischfresser; frisst Fleisch; frisst andere Tiere; Beute; Pflanzenfresser
    agreement:
      1.0: lion owl shark crocodile
      0.95: snake
      0.9: cat bear spider
      0.8: penguin frog
      0.7: dog
      0.65: whale
      0.55: hedgehog
      0.45: fish
      0.35: ant
      0.3: duck turtle
      0.2: monkey chicken

  flies:
    en: Can it fly?
    de: Kann es fliegen?
    same: does it fly; is it capable of flying/flight; can/does it fly in/through the air; fliegt
      es; ist es flugfähig; fliegt es durch die Luft; kann es durch die Luft fliegen
    opposite: is it flightless; ist es flugunfähig
    near: airborne; take off; hover; glide; soar; abheben; schweben; Flug
    agreement:
      1.0: owl bee butterfly airplane helicopter rocket
      0.95: duck kite
      0.8: balloon
      0.5: cloud
      0.45: chicken feather
      0.35: ball leaf
      0.15: squirrel ant

  swims:
    en: Can it swim?
    de: Kann es schwimmen?
    same: does it swim; is it capable of swimming; can/does it swim in water; is it a swimmer;
      schwimmt es; kann es im Wasser schwimmen
    near: float; dive; fins; tauchen; Schwimmer; Flossen
    agreement:
      1.0: whale duck penguin fish shark frog crocodile
      0.9: turtle
      0.85: dog
      0.8: bear
      0.7: snake
      0.6: elephant horse boat
      0.45: pig mouse lion
      0.4: cat cow monkey
      0.35: chicken
      0.3: sheep rabbit squirrel hedgehog
      0.2: ball bottle leaf

  jumps:
    en: Can it jump?
    de: Kann es springen?
    same: does it jump; can/does it hop/leap; is it capable of jumping; springt/hüpft es; kann es
      hüpfen
    near: bounce; hoppeln; hopsen; Sprung
    agreement:
      1.0: cat dog horse rabbit lion monkey squirrel frog
      0.85: sheep mouse
      0.6: whale penguin fish spider
      0.5: bear chicken shark ball
      0.4: cow pig duck
      0.3: giraffe owl crocodile
      0.2: hedgehog skateboard

  climbs:
    en: Can it climb?
    de: Kann es klettern?
    same: does it climb; is it capable of climbing; is it a climber; klettert es
    near: climb trees; go up trees; scale walls; Kletterer; auf Bäume klettern
    agreement:
      1.0: cat monkey squirrel
      0.9: mouse bear ant spider
      0.7: lion snake
      0.6: snail
      0.55: frog
      0.3: dog hedgehog bee
      0.2: rabbit turtle

  fast:
    en: Can it move fast?
    de: Kann es sich schnell bewegen?
    same: is it fast/quick/speedy; can/does it move/go/travel fast/quickly; is it fast-moving; can
      it be fast; ist es schnell/flink; bewegt es sich schnell; kann es schnell sein; kann es sich
      schnell fortbewegen
    near: flott; rasch; speed; rapid; swift; run fast; slow; slowly; move; Geschwindigkeit; Tempo;
      rennen; schnell laufen/fahren; langsam; bewegen
    agreement:
      1.0: horse lion car train airplane helicopter rocket
      0.9: cat dog rabbit squirrel shark bus
      0.8: mouse monkey owl fish bee bicycle boat
      0.75: bear giraffe skateboard sled
      0.65: whale snake crocodile ball
      0.55: elephant duck penguin spider
      0.45: pig sheep chicken frog kite fire
      0.35: cow butterfly ant tractor
      0.25: hedgehog cloud

  leaves:
    en: Does it have leaves?
    de: Hat es Blätter?
    same: is it leafy; does it have foliage; hat es Laub; trägt es Blätter/Laub
    opposite: is it leafless; ist es blattlos
    near: leaf; petals; Blatt; belaubt
    agreement:
      1.0: tree
      0.95: flower
      0.75: strawberry
      0.65: carrot corn
      0.55: leaf
      0.4: apple tomato nest
      0.3: lemon potato book
      0.2: cactus banana

  seeds:
    en: Does it have seeds?
    de: Hat es Kerne oder Samen?
    same: does it contain seeds; does it have pips; does it have seeds inside; does it have seeds
      in/inside it; are there seeds in/inside it; hat/enthält es Kerne/Samen; hat es Samen oder
      Kerne; sind Kerne/Samen darin/drin
    opposite: is it seedless; ist es kernlos
    near: pit; kernel; core; Körner; Kerngehäuse
    agreement:
      1.0: apple lemon tomato
      0.9: strawberry
      0.8: tree flower
      0.75: corn
      0.5: cactus
      0.35: banana
      0.3: carrot bread
      0.15: mushroom potato

  spots:
    en: Does it have spots or stripes?
    de: Hat es Flecken, Punkte oder Streifen?
    same: does it have stripes or spots; is it spotted/spotty or striped/stripy; is it
      striped/stripy or spotted/spotty; ist es gefleckt/gepunktet oder gestreift; ist es gestreift
      oder gefleckt/gepunktet; hat es Flecken/Punkte oder Streifen; hat es Streifen oder
      Flecken/Punkte
    near: spots; stripes; dots; pattern; patterned; markings; speckled; Flecken; Punkte; Streifen;
      Muster; gemustert; getupft
    agreement:
      1.0: giraffe
      0.95: bee dice
      0.9: rainbow
      0.85: cow
      0.75: butterfly
      0.6: snake mushroom strawberry
      0.5: cat dog fish frog ball
      0.4: owl turtle banana sock feather
      0.3: horse spider snail kite dress moon seashell
      0.2: pig rabbit chicken duck egg

  groups:
    en: Does it live in a herd, flock or swarm?
    de: Lebt es in einer Herde, einem Rudel oder einem Schwarm?
    same: does it live in a group/groups; is it a herd animal; lebt es in Gruppen; lebt es in einer
      Gruppe; ist es ein Herdentier
    near: herd; flock; swarm; pack; colony; social; together with others; alone; solitary; Herde;
      Rudel; Schwarm; Kolonie; gesellig; Artgenossen; lebt mit anderen zusammen; allein;
      Einzelgänger
    agreement:
      1.0: cow sheep bee ant
      0.95: elephant penguin
      0.9: horse lion monkey fish
      0.8: giraffe chicken duck
      0.7: whale
      0.55: dog pig
      0.45: rabbit mouse
      0.3: shark crocodile butterfly
      0.2: squirrel frog
      0.1: cat bear owl turtle spider

  bigger_than_cat:
    en: Is it bigger than a cat?
    de: Ist es größer als eine Katze?
    same: is it bigger/larger than a cat/housecat; is it bigger/larger than a house/domestic cat;
      ist es größer als/wie eine Katze/Hauskatze; übertrifft es eine Katze an Größe
    opposite: is it smaller than a cat/housecat; is it smaller than a house/domestic cat; ist es
      kleiner als/wie eine Katze/Hauskatze
    near: big; large; size; small; size of a cat; bigger than a breadbox/dog; groß; klein; so groß
      wie eine Katze; größer als ein Hund
    agreement:
      1.0: elephant horse cow pig sheep lion bear giraffe whale shark crocodile tree car bus train
        airplane helicopter bicycle boat tractor rocket piano bed chair sofa door bathtub toilet
        refrigerator ladder house castle bridge tent sun moon cloud rainbow mountain
      0.95: window snowman
      0.9: sled guitar television
      0.85: dog
      0.8: monkey penguin kite drum dress broom
      0.7: cactus skateboard mirror umbrella
      0.6: lamp computer backpack fire
      0.5: snake rock
      0.4: owl turtle pizza trumpet
      0.3: chicken duck balloon pan
      0.2: rabbit fish cake doll teddy_bear ball clock

  bigger_than_car:
    en: Is it bigger than a car?
    de: Ist es größer als ein Auto?
    same: is it bigger/larger than a car/automobile; ist es größer als/wie ein Auto/Pkw/Wagen
    opposite: is it smaller than a car/automobile; ist es kleiner als/wie ein Auto/Pkw/Wagen
    near: huge; very big; enormous; giant; gigantic; massive; size of a car; bigger than a house;
      riesig; sehr groß; gigantisch; so groß wie ein Auto; größer als ein Haus
    agreement:
      1.0: whale bus train airplane rocket house castle bridge sun moon rainbow mountain
      0.9: elephant helicopter cloud
      0.85: giraffe tree
      0.8: tractor
      0.65: boat
      0.5: shark
      0.35: crocodile tent
      0.2: horse bear rock fire

  taller_than_person:
    en: Is it taller than a grown-up?
    de: Ist es höher als ein Erwachsener?
    same: is it taller/higher than a person/human/adult/man/grownup; is it taller than an
      adult/grown person/human/man; is it taller than a human being; ist es höher als ein
      Mensch/Mann; ist es höher als ein erwachsener Mensch
    opposite: is it shorter/lower than a person/human/adult/grown-up; ist es niedriger als ein
      Mensch/Erwachsener
    near: tall; high; height; taller/bigger/smaller than me/you; bigger/larger/smaller than a
      person/human; tower over; hoch; größer/kleiner als ein Mensch/Erwachsener; größer/kleiner als
      ich/du; überragt
    agreement:
      1.0: elephant giraffe whale tree bus train airplane helicopter rocket house castle bridge sun
        moon rainbow mountain
      0.95: door
      0.85: tractor ladder cloud
      0.8: boat
      0.7: horse
      0.65: bear
      0.55: refrigerator
      0.45: cactus tent
      0.3: cow shark window snowman
      0.2: lion crocodile car lamp mirror fire

  fits_in_hand:
    en: Can you hold it in one hand?
    de: Kann man es in einer Hand halten?
    same: can you hold/carry it in/with one hand; can you hold/carry it in your hand; can you
      hold/carry it in/with a single hand; can you hold it with just/only one hand; is it small
      enough to hold in one/your hand; kann man es in/mit einer Hand halten/tragen
    near: handheld; in die Hand nehmen; fits in your hand; palm; pocket; tiny; small; little;
      portable; pick it up; grab; passt in eine Hand; Hosentasche; Tasche; winzig; klein; handlich
    agreement:
      1.0: mouse frog bee butterfly ant spider snail flower mushroom apple banana strawberry lemon
        carrot potato tomato egg chocolate dice sock glove glasses ring spoon knife cup bottle key
        candle soap toothbrush pencil scissors hammer coin feather seashell leaf
      0.95: corn cheese ice_cream doll teddy_bear balloon shoe hat telephone umbrella book
      0.85: bread ball pan broom
      0.8: kite trumpet nest
      0.7: hedgehog fish dress clock backpack rock
      0.6: squirrel cake pizza milk skateboard
      0.5: rabbit snake turtle guitar lamp mirror
      0.4: chicken duck owl cactus
      0.3: cat drum
      0.2: computer
      0.15: chair

  heavy:
    en: Is it too heavy for a child to lift?
    de: Ist es zu schwer, als dass ein Kind es heben könnte?
    same: is it too heavy for a child/kid to lift/carry; is it too heavy for a child/kid; is it too
      heavy for a child/kid to pick up; ist es zu schwer für ein Kind; ist es für ein Kind zu
      schwer; ist es einem Kind zu schwer; ist es zu schwer für ein Kind zum Heben/Hochheben/Tragen
    opposite: can a child/kid lift it; can a child/kid pick/lift it up; is it light enough for a
      child/kid to lift; kann ein Kind es heben/hochheben/anheben; kann es ein Kind
      heben/hochheben/anheben
    near: heavy; weigh a lot; weight; is it light; lightweight; lift; carry; kilos/pounds; schwer;
      wiegt viel; Gewicht; ist es leicht; hochheben; Kilo
    agreement:
      1.0: elephant horse cow pig lion bear giraffe whale shark crocodile tree car bus train
        airplane helicopter boat tractor rocket piano bed sofa door bathtub refrigerator house
        castle bridge sun moon mountain
      0.95: sheep toilet
      0.85: snowman
      0.8: television
      0.7: window ladder
      0.6: dog rock
      0.5: monkey penguin tent
      0.4: cactus bicycle mirror
      0.3: chair computer cloud
      0.2: snake turtle sled drum rainbow

  soft:
    en: Does it feel soft?
    de: Fühlt es sich weich an?
    same: is it soft; is it soft to the touch; does it feel soft to the touch; is it soft when you
      touch it; ist es weich; fasst es sich weich an; ist es weich, wenn man es anfasst
    near: fluffy; cuddly; squishy; plush; cosy/cozy; squeeze; kuschelig; flauschig; kuscheln;
      knautschen
    agreement:
      1.0: cat sheep rabbit teddy_bear sock feather
      0.9: dog cake dress bed sofa
      0.85: mouse squirrel bread ice_cream glove
      0.8: bear chicken duck owl banana
      0.75: cloud
      0.7: lion monkey flower cheese hat
      0.6: horse penguin butterfly mushroom strawberry tomato doll balloon
      0.5: cow giraffe frog pizza snowman leaf
      0.4: pig snail milk ball backpack nest
      0.3: fish bee chocolate tent
      0.2: elephant whale snake spider shoe chair soap

  hard:
    en: Is it hard to the touch?
    de: Fühlt es sich hart an?
    same: is it hard; does it feel hard; does it feel hard to the touch; is it hard when you touch
      it; ist es hart; fasst es sich hart an; ist es hart, wenn man es anfasst
    near: solid; firm; rigid; stiff; tough; fest; starr; steinhart
    agreement:
      1.0: car bus train airplane helicopter bicycle boat tractor rocket skateboard sled dice piano
        drum guitar trumpet ring door window bathtub toilet lamp television telephone computer clock
        refrigerator spoon knife cup pan bottle key mirror pencil scissors hammer ladder coin house
        castle bridge mountain rock seashell
      0.95: tree glasses
      0.85: turtle
      0.8: carrot potato chair toothbrush book moon
      0.7: crocodile apple candle broom soap
      0.6: snail cactus corn egg chocolate
      0.5: ball shoe
      0.4: lemon doll umbrella snowman
      0.3: hedgehog ant kite nest
      0.2: elephant bread cheese
      0.1: bed sofa backpack tent

  round:
    en: Is it round?
    de: Ist es rund?
    same: is it round in shape; is it round-shaped; is its shape round; does it have a round shape;
      hat es eine runde Form; ist seine Form rund
    near: circular; circle; sphere; spherical; ball-shaped; shaped like a ball; oval; curved; roll;
      kugelförmig; Kugel; Kreis; kreisförmig; rundlich; rollen
    agreement:
      1.0: ball ring coin sun
      0.95: moon
      0.9: apple tomato pizza balloon drum
      0.8: clock pan
      0.75: hat
      0.7: lemon egg cake snowman nest
      0.6: potato cup
      0.5: mushroom strawberry umbrella rainbow
      0.4: hedgehog cheese ice_cream spoon bottle candle mirror rock
      0.3: turtle snail flower toilet lamp seashell
      0.2: bread glasses pencil cloud

  long:
    en: Is it long and thin?
    de: Ist es lang und dünn?
    same: is it long and skinny/narrow/slim/slender; is it thin/narrow/skinny and long; ist es
      lang/länglich und dünn/schmal; ist es dünn/schmal und lang/länglich
    near: long; thin; elongated; stick; rod; length; lang; länglich; dünn; schmal; stabförmig; Stab
    agreement:
      1.0: snake broom pencil
      0.9: carrot toothbrush
      0.85: train knife ladder
      0.8: banana rocket spoon candle
      0.7: feather
      0.6: giraffe flower corn hammer bridge
      0.5: crocodile tree umbrella rainbow
      0.4: skateboard trumpet sock bottle key scissors
      0.3: cactus airplane guitar lamp
      0.25: bus
      0.2: dress door

  flat:
    en: Is it flat?
    de: Ist es flach?
    same: is it flat in shape; does it have a flat shape; ist es platt; hat es eine flache Form
    near: flat surface; level; like a sheet/board/disc; Scheibe; Platte; Fläche
    agreement:
      1.0: mirror coin
      0.95: pizza door window
      0.9: leaf
      0.8: kite television book
      0.75: chocolate skateboard key
      0.7: bed knife feather
      0.55: computer pan scissors
      0.4: sled clock ladder bridge
      0.3: butterfly cheese telephone soap
      0.2: fish cake dice drum spoon seashell

  hollow:
    en: Is it hollow inside?
    de: Ist es innen hohl?
    same: is it hollow; is it hollow on the inside; is it empty inside; is it empty on the inside;
      ist es hohl; ist es innen leer; ist es von innen hohl; hat es einen Hohlraum
    near: empty; cavity; container; put things in it; fill it; hole; leer; Behälter; hineintun;
      füllen; massiv; Loch
    agreement:
      1.0: balloon bottle
      0.9: ball drum guitar trumpet cup tent
      0.8: bathtub seashell
      0.7: shoe hat refrigerator backpack house nest
      0.6: car bus train airplane helicopter boat sock glove toilet castle
      0.5: rocket piano ring
      0.4: doll
      0.3: tractor dress lamp pan
      0.2: snail egg television computer clock

  pointed:
    en: Is it sharp or prickly?
    de: Ist es spitz oder scharf?
    same: is it prickly/pointy/pointed/spiky or sharp; is it sharp or pointy/pointed/spiky; ist es
      scharf/stachelig oder spitz; ist es spitz oder stachelig
    near: sharp; pointy; spiky; spikes; thorns; spines; prick; cut; blade; sting; blunt; spitz;
      scharf; stachelig/stachlig; Stacheln; Dornen; stechen; sticht; pikst/piekst; schneiden;
      Klinge; stumpf
    agreement:
      1.0: cactus knife scissors
      0.95: hedgehog
      0.85: pencil
      0.55: bee
      0.45: rocket mountain
      0.35: shark carrot key umbrella
      0.3: crocodile rock seashell
      0.2: cat lion kite hammer feather

  shiny:
    en: Is it shiny?
    de: Glänzt es?
    same: is it glossy; does it gleam; does it look shiny; does it have a shiny/glossy surface; ist
      es glänzend; hat es eine glänzende Oberfläche
    near: shine; sparkle; sparkly; glitter; reflect; reflective; polished; shimmer; dull; matte;
      Glanz; glitzert; funkelt; spiegelt; schimmert; matt
    agreement:
      1.0: trumpet ring mirror
      0.9: spoon knife coin
      0.85: key scissors sun
      0.8: car window
      0.7: piano glasses bottle moon
      0.6: fish airplane bicycle rocket bathtub toilet lamp pan
      0.5: apple helicopter balloon guitar television refrigerator
      0.4: tomato bus train telephone computer clock cup hammer fire seashell
      0.3: frog snake boat tractor dice drum candle rainbow
      0.2: shoe soap ladder

  corners:
    en: Does it have corners?
    de: Hat es Ecken?
    same: is it angular; ist es eckig; hat es Ecken und Kanten
    near: square; rectangular; edges; boxy; cube; angles; triangular; viereckig; rechteckig;
      quadratisch; kantig; Kanten
    agreement:
      1.0: dice door window book house
      0.95: bed television computer refrigerator castle
      0.85: kite piano
      0.8: chocolate
      0.7: chair mirror
      0.65: bus sofa tent
      0.55: train telephone ladder bridge
      0.45: cheese soap
      0.35: bread cake car tractor sled bathtub clock
      0.25: pizza knife key hammer backpack rock

  see_through:
    en: Can you see through it?
    de: Kann man hindurchsehen?
    same: is it transparent/see-through; can you look through it; ist es durchsichtig/transparent;
      kann man durchsehen/durchschauen/durchgucken/hindurchschauen/hindurchgucken; kann man durch es
      sehen/schauen/hindurchsehen; kann man da durchsehen/durchschauen/durchgucken/hindurchsehen
    opposite: is it opaque; ist es undurchsichtig/blickdicht
    near: light passes through; clear; translucent; klar; lichtdurchlässig
    agreement:
      1.0: glasses window
      0.85: bottle
      0.7: rainbow
      0.45: ring
      0.4: car bus helicopter
      0.35: balloon
      0.3: ladder cloud fire
      0.2: lamp cup

  fragile:
    en: Does it break easily?
    de: Geht es leicht kaputt?
    same: is it fragile/breakable; can it break easily; does/can it easily break; is it easy to
      break; is it easily broken; can you break it easily; can you easily break it; ist es
      zerbrechlich; geht es schnell kaputt; zerbricht/bricht es leicht/schnell; kann es
      leicht/schnell kaputtgehen/zerbrechen; kann es leicht/schnell kaputt gehen; ist es leicht
      zerbrechlich
    near: delicate; brittle; shatter; smash; drop it; sturdy; robust; durable; unbreakable;
      empfindlich; zerspringt; herunterfallen; stabil; unzerbrechlich
    agreement:
      1.0: egg
      0.9: balloon glasses mirror
      0.85: window cup
      0.8: lamp bottle seashell
      0.7: butterfly flower chocolate kite leaf nest
      0.6: television computer pencil snowman
      0.55: snail mushroom cake guitar
      0.45: strawberry tomato telephone clock candle umbrella feather
      0.35: bee ant spider banana carrot doll
      0.2: bread piano drum trumpet

  bends:
    en: Can you bend or fold it?
    de: Kann man es biegen oder falten?
    same: can you fold or bend it; is it bendable or foldable; is it flexible/bendy; kann man es
      falten oder biegen; ist es biegsam oder faltbar; ist es biegsam/flexibel
    near: bend; fold; bendable; foldable; elastic; stretchy; pliable; roll it up; biegen; verbiegen;
      falten; faltbar; knicken; zusammenklappen; biegbar; elastisch
    agreement:
      1.0: sock dress glove
      0.9: feather leaf
      0.85: flower hat umbrella tent
      0.8: teddy_bear backpack
      0.7: snake pizza shoe
      0.6: doll kite balloon glasses book
      0.5: bread cheese
      0.4: banana spoon ladder
      0.3: fish tree mushroom chair computer toothbrush nest
      0.2: cat carrot

  hot:
    en: Is it often hot?
    de: Ist es oft heiß?
    same: is it hot; does it get/feel hot; is it hot to the touch; ist/wird es heiß; fühlt es sich
      heiß an
    near: warm; heat; burn yourself; temperature; Hitze; Wärme; verbrennen; brennt
    agreement:
      1.0: sun fire
      0.9: pan candle
      0.85: pizza
      0.7: rocket lamp
      0.55: potato cup
      0.45: corn bathtub
      0.3: bread egg
      0.2: cake milk car computer spoon

  cold:
    en: Is it usually cold?
    de: Ist es meistens kalt?
    same: is it cold; does it feel cold; is it cold to the touch; ist es kalt; fühlt es sich kalt an
    near: cool; chilly; icy; frozen; freezing; chilled; kühl; eisig; eiskalt; gefroren; Kälte
    agreement:
      1.0: ice_cream snowman
      0.95: refrigerator
      0.8: milk
      0.6: moon
      0.55: penguin fish cheese mountain
      0.4: frog sled cloud rock
      0.3: whale shark snake egg window bottle
      0.2: snail strawberry toilet spoon key mirror coin

  metal:
    en: Is it made of metal, at least in part?
    de: Ist es zumindest teilweise aus Metall?
    same: is it metal/metallic; is it made of metal; is it partly/partially metal; is it
      partly/partially made of metal; is it made partly/partially of metal; is it at least
      partly/partially made of metal; does it contain metal; does it have metal parts; is there
      metal in it; ist es aus Metall; ist es teilweise aus Metall; ist es zum Teil aus Metall; ist
      es metallisch; enthält es Metall; hat es Metallteile; hat es Teile aus Metall
    near: steel; iron; aluminium/aluminum; magnetic; rust; Eisen; Stahl; Blech; magnetisch; rostet
    agreement:
      1.0: car bus train airplane helicopter bicycle tractor rocket trumpet ring knife pan key
        scissors coin
      0.95: refrigerator spoon hammer
      0.85: umbrella bridge
      0.8: computer clock ladder
      0.7: lamp television telephone
      0.6: boat skateboard piano glasses
      0.5: sled drum guitar door
      0.4: bed chair window bathtub house tent
      0.3: mirror castle
      0.2: sofa toilet pencil backpack

  wood:
    en: Is it often made of wood?
    de: Ist es oft aus Holz?
    same: is it wooden/wood; ist es hölzern
    near: timber; lumber; carpenter; Schreiner/Tischler; Bretter
    agreement:
      1.0: tree
      0.95: piano guitar door pencil
      0.9: sled chair
      0.85: skateboard broom
      0.8: bed
      0.7: boat ladder house
      0.6: drum hammer nest
      0.5: bridge
      0.4: dice window
      0.3: sofa clock spoon
      0.2: doll kite mirror book castle fire

  plastic:
    en: Is it often made of plastic?
    de: Ist es oft aus Kunststoff?
    same: is it plastic; ist es aus Plastik
    near: rubber; synthetic material; Gummi
    agreement:
      1.0: toothbrush
      0.9: telephone computer
      0.85: doll dice television
      0.8: bottle
      0.7: ball
      0.6: kite glasses clock
      0.5: balloon sled refrigerator cup broom umbrella tent
      0.4: chair bathtub lamp spoon scissors backpack
      0.3: car boat drum shoe toilet
      0.2: skateboard window knife

  glass:
    en: Does it have parts made of glass?
    de: Hat es Teile aus Glas?
    same: does it have glass parts; does it contain glass; does it have glass in/on it; is there
      glass in/on it; is it partly/partially made of glass; is it made partly/partially of glass; is
      part of it made of glass; is part of it glass; hat es Glasteile; enthält es Glas; ist es
      teilweise aus Glas; ist es zum Teil aus Glas; ist Glas daran/dran/darin
    near: made of glass; aus Glas; gläsern; Glasscheibe
    agreement:
      1.0: window mirror
      0.95: glasses
      0.9: car bus television house
      0.85: train airplane helicopter lamp bottle
      0.75: tractor clock
      0.65: computer castle
      0.5: rocket telephone
      0.4: boat door cup
      0.3: refrigerator
      0.15: ring

  fabric:
    en: Is it made of fabric?
    de: Ist es aus Stoff?
    same: is it made of cloth/textile/textiles; is it fabric/cloth; is it a textile; ist es aus
      Textil/Textilien; ist es ein Textil
    near: cotton; wool; woven; sewn; knitted; leather; Baumwolle; Wolle; genäht; gestrickt; Gewebe;
      Leder
    agreement:
      1.0: sock dress
      0.9: teddy_bear glove
      0.85: backpack tent
      0.8: hat sofa
      0.65: umbrella
      0.55: kite bed
      0.5: doll shoe
      0.2: chair

  wheels:
    en: Does it have wheels?
    de: Hat es Räder?
    same: is it wheeled; is it on wheels; does it run/move/roll/go on wheels; fährt/rollt es auf
      Rädern; ist es etwas mit Rädern; is it something with wheels
    near: tyres/tires; Reifen; Rollen
    agreement:
      1.0: car bus train bicycle tractor skateboard
      0.9: airplane
      0.35: helicopter
      0.25: piano
      0.2: chair clock

  handle:
    en: Does it have a handle?
    de: Hat es einen Griff?
    same: does it come with a handle; is there a handle on it; can you hold it by a handle; hat es
      einen Handgriff; hat es einen Griff oder Henkel/Stiel; ist ein Griff daran/dran
    near: grip; knob; Henkel; Stiel; Klinke
    agreement:
      1.0: door pan umbrella hammer
      0.95: refrigerator knife cup broom
      0.85: spoon toothbrush scissors
      0.75: window backpack
      0.65: car bicycle
      0.55: toilet
      0.4: tractor telephone
      0.3: bus kite sled mirror
      0.2: train airplane helicopter bathtub key house

  electricity:
    en: Does it use electricity?
    de: Braucht es Strom?
    same: is it electric/electrical; does it need/require/use/consume electricity; does it run on
      electricity; is it powered by electricity; is it electrically powered; does it need
      electricity to work/run; does it need/use power; ist es elektrisch; benötigt/verbraucht es
      Strom; braucht/benötigt es Elektrizität; läuft/funktioniert es mit Strom; wird es mit Strom
      betrieben; ist es strombetrieben; ist es ein Elektrogerät; ist es ein elektrisches Gerät
    near: wires; cord; electronic; plug it in; socket; outlet; battery; cable; switch it on; device;
      appliance; gadget; technology; elektronisch; Steckdose; Stecker; Batterie; Akku; Kabel;
      einschalten; Gerät; Technik
    agreement:
      1.0: lamp television computer refrigerator
      0.95: telephone
      0.85: house
      0.75: train clock
      0.65: car airplane helicopter rocket
      0.6: bus
      0.45: tractor
      0.35: boat guitar toothbrush
      0.2: bicycle piano castle

  engine:
    en: Does it have an engine?
    de: Hat es einen Motor?
    same: does it have a motor; is it motorized/motorised; is it powered/driven by an engine/motor;
      ist es motorisiert; wird es von einem Motor angetrieben; hat es einen Motorantrieb
    near: fuel; petrol; gasoline; diesel; machine; Benzin; Treibstoff; tanken; Antrieb; Maschine
    agreement:
      1.0: car bus train airplane helicopter tractor rocket
      0.7: boat
      0.35: refrigerator
      0.1: bicycle

  opens:
    en: Can you open it?
    de: Kann man es öffnen?
    same: does/can it open; can you open it up; can you open and close/shut it; does it open and
      close/shut; kann man es aufmachen; kann man es öffnen und schließen; kann man es auf- und
      zumachen; geht es auf
    near: close; shut; lid; lock; schließen; zumachen; Deckel; aufklappen
    agreement:
      1.0: door window refrigerator bottle umbrella book backpack
      0.9: car tent
      0.8: scissors house
      0.7: toilet
      0.6: banana egg bus piano computer
      0.5: milk train airplane helicopter castle
      0.4: chocolate tractor seashell
      0.3: rocket shoe dress clock
      0.2: lemon glasses telephone

  light:
    en: Does it give light?
    de: Leuchtet es?
    same: does/can it give/emit/produce/make light; does/can it give off/out light; does it glow;
      does it light up; is it a light source; is it a source of light; gibt/spendet/macht/erzeugt es
      Licht; kann es leuchten; gibt es Licht ab; ist es eine Lichtquelle; strahlt es Licht aus
    near: bright; shine; illuminate; luminous; in the dark; hell; scheint; strahlt; Beleuchtung; im
      Dunkeln
    agreement:
      1.0: lamp candle sun fire
      0.85: moon
      0.8: television
      0.7: computer
      0.55: car
      0.45: bus train rocket telephone refrigerator rainbow
      0.35: airplane helicopter tractor
      0.25: bicycle window clock house

  household:
    en: Do you find it in a household?
    de: Findet man es in einem Haushalt?
    same: can you find/have it in a home/house/household; can you find/have it at home; can you find
      it around the house/home; can you find/have it in most homes/houses/households; is it a
      household item/object; is it a common household item/object; findet/hat man es zu Hause;
      findet/hat man es zuhause/daheim; findet/hat man es im Haus/Haushalt; findet/hat man es in
      einer Wohnung; ist es ein Haushaltsgegenstand
    near: in the house; at home; everyday object; apartment; daily use; im Haus; Wohnung;
      Alltagsgegenstand; Alltag
    agreement:
      1.0: bed chair sofa door window bathtub toilet lamp television telephone computer clock
        refrigerator spoon knife cup pan bottle key candle broom soap toothbrush mirror umbrella
      0.95: apple banana strawberry lemon carrot potato tomato bread cheese egg cake ice_cream pizza
        chocolate milk shoe hat sock dress glove glasses ring book pencil scissors hammer backpack
        coin
      0.9: doll teddy_bear ball dice
      0.8: cat dog corn ladder
      0.7: flower balloon piano guitar
      0.6: cactus mushroom bicycle skateboard
      0.5: fish spider kite sled drum trumpet
      0.4: rabbit mouse car tent seashell
      0.3: turtle ant house fire feather
      0.2: leaf

  kitchen:
    en: Does it belong in the kitchen?
    de: Gehört es in die Küche?
    same: can you find/keep it in a kitchen; is it in the kitchen; does it go in the kitchen; is it
      a kitchen item/object; findet/hat man es in der Küche; steht/ist es in der Küche
    near: use it in the kitchen; cook with it; used for cooking; cutlery; dishes; tableware;
      kitchenware; zum Kochen; damit kochen; Geschirr; Besteck; Küchengerät
    agreement:
      1.0: refrigerator spoon knife cup pan
      0.95: apple banana strawberry lemon carrot potato tomato corn bread cheese egg cake ice_cream
        pizza chocolate milk
      0.9: bottle
      0.75: mushroom
      0.6: chair soap
      0.5: window clock broom scissors
      0.4: chicken fish door lamp
      0.2: telephone candle fire

  bathroom:
    en: Does it belong in the bathroom?
    de: Gehört es ins Badezimmer?
    same: can you find/keep it in a bathroom; is it in the bathroom; does it go in the bathroom; is
      it a bathroom item/object; gehört es ins Bad; findet/hat man es im Bad/Badezimmer; steht/ist
      es im Bad/Badezimmer
    near: bath; shower; washroom; restroom; Dusche; Klo
    agreement:
      1.0: bathtub toilet soap toothbrush
      0.9: mirror
      0.4: door window lamp
      0.3: cup scissors
      0.2: duck bottle candle

  bedroom:
    en: Would you find it in a child's bedroom?
    de: Findet man es in einem Kinderzimmer?
    same: can you find it in a child's/kid's/children's room/bedroom; is it in a
      child's/kid's/children's room/bedroom; does it belong in a child's/kid's/children's
      room/bedroom; gehört es ins Kinderzimmer; steht/ist/liegt es im Kinderzimmer
    near: bedroom; nursery; playroom; sleep; Schlafzimmer; schlafen
    agreement:
      1.0: doll teddy_bear bed
      0.9: sock door window lamp book pencil
      0.85: ball dress chair backpack
      0.8: dice shoe clock
      0.65: balloon hat mirror scissors
      0.5: kite skateboard drum guitar glove computer coin
      0.4: glasses ring television seashell
      0.3: cat dog trumpet telephone cup bottle key feather
      0.2: chocolate piano sofa tent

  school:
    en: Would you find it in a school?
    de: Findet man es in einer Schule?
    same: can you find/see it in/at school; is it in/at a school; sieht man es in der Schule; ist es
      in der Schule
    near: classroom; use it at school; pupils; students; teacher; office; stationery; learn;
      Klassenzimmer; Unterricht; Schüler; Lehrer; Schulsachen; Büro
    agreement:
      1.0: chair book pencil scissors backpack
      0.95: door window toilet computer clock
      0.85: ball shoe soap
      0.8: sock lamp key broom
      0.7: piano drum dress glasses telephone bottle mirror
      0.6: apple bread milk dice guitar trumpet hat television cup
      0.5: banana bus glove refrigerator spoon ladder coin
      0.4: tree flower cheese chocolate bicycle ring umbrella
      0.3: carrot pizza doll balloon sofa knife hammer
      0.2: cake teddy_bear skateboard

  outdoors:
    en: Is it usually outdoors?
    de: Ist es meistens draußen?
    same: is it outside; can you find it outdoors/outside; is it out of doors; is it outdoor; findet
      man es draußen; findet man es im Freien; ist es im Freien; befindet es sich draußen
    opposite: is it indoors/inside; is it indoor; ist es drinnen; befindet es sich drinnen
    near: open air; garden; park; in nature; in the wild; find it indoors; lives outside; Garten; in
      der Natur; unter freiem Himmel; lebt draußen
    agreement:
      1.0: elephant horse cow pig sheep rabbit lion bear monkey giraffe squirrel hedgehog whale
        chicken duck owl penguin shark frog snake turtle crocodile bee butterfly ant snail tree car
        bus train airplane helicopter bicycle boat tractor rocket bridge sun moon cloud rainbow
        mountain rock snowman seashell leaf nest
      0.9: flower mushroom kite sled house castle tent
      0.85: cactus skateboard feather
      0.75: fire
      0.7: mouse spider corn ball umbrella
      0.55: dog fish
      0.45: cat apple banana strawberry lemon carrot potato tomato hat glove ladder
      0.35: balloon shoe
      0.25: backpack

  farm:
    en: Would you find it on a farm?
    de: Findet man es auf einem Bauernhof?
    same: can you find/see it on/at a farm; is it on a farm; findet/sieht man es auf einem
      Bauernhof/Hof; findet/sieht man es auf einer Farm; ist es auf dem Bauernhof; gehört es auf den
      Bauernhof
    near: farm animal; lives on a farm; farmer; barn; livestock; agriculture; field; countryside;
      Bauer; Nutztier; Stall; Landwirtschaft; lebt auf dem Bauernhof; Feld; Weide
    agreement:
      1.0: horse cow pig sheep chicken tractor
      0.95: corn egg
      0.9: cat dog duck carrot potato milk
      0.8: rabbit mouse tree apple tomato
      0.7: bee ant spider flower strawberry ladder house feather leaf
      0.6: butterfly cheese broom hammer rock nest
      0.45: squirrel hedgehog owl frog snail mushroom bread car
      0.3: snake lemon bicycle

  zoo:
    en: Would you see it at the zoo?
    de: Sieht man es im Zoo?
    same: can you find/see it in/at a zoo; is it a zoo animal; is it in/at a zoo; findet/sieht man
      es im Zoo/Tierpark; kann man es im Zoo/Tierpark sehen/anschauen; ist es ein Zootier
    near: lives in a zoo; exotic; safari; Africa; jungle; wild animal; exotisch; Afrika; Dschungel;
      wildes Tier; Tiergarten
    agreement:
      1.0: elephant lion monkey giraffe penguin
      0.95: bear snake crocodile
      0.85: owl turtle
      0.75: fish frog
      0.6: duck shark tree
      0.5: sheep rabbit butterfly spider
      0.4: horse pig squirrel hedgehog flower rock leaf
      0.3: cow mouse whale chicken ant ice_cream feather nest
      0.2: bee snail cactus balloon

  forest:
    en: Would you find it in a forest?
    de: Findet man es im Wald?
    same: can you find/see it in a forest/woods/woodland; is it in the forest/woods; sieht man es im
      Wald; ist es im Wald; findet man es in Wäldern
    near: lives in the forest/woods; grows in the forest; lebt/wächst im Wald; Waldtier; Forst
    agreement:
      1.0: squirrel owl tree mushroom leaf
      0.95: ant nest
      0.9: bear hedgehog spider
      0.85: rabbit mouse snail flower rock
      0.8: frog snake bee butterfly
      0.7: feather
      0.55: monkey
      0.4: turtle strawberry tent
      0.3: pig duck apple
      0.2: elephant egg mountain fire

  trees:
    en: Is it often up in a tree?
    de: Ist es oft oben auf einem Baum?
    same: is it in a tree/trees; is it up in trees; is it up a tree; can you find/see it in a
      tree/trees; can you find/see it up in a tree/trees; ist/sitzt es auf einem Baum/Bäumen;
      findet/sieht man es auf einem Baum/Bäumen
    near: lives in trees; grows on trees; hangs on a tree; branches; treetop; lebt/wächst auf
      Bäumen; hängt am Baum; Ast; Äste; Baumkrone
    agreement:
      1.0: monkey squirrel owl leaf
      0.95: apple nest
      0.85: lemon
      0.75: banana
      0.5: snake bee ant spider
      0.4: cat butterfly
      0.3: bear frog flower egg kite
      0.2: mouse snail mushroom feather

  underground:
    en: Does it live or grow underground?
    de: Lebt oder wächst es unter der Erde?
    same: does it grow or live underground; does it live or grow under/in/below the
      ground/earth/soil; can you find it underground; is it underground; wächst oder lebt es
      unter/in der Erde; lebt oder wächst es unterirdisch; findet man es unter der Erde; ist es
      unter der Erde
    near: grows in the ground; lives underground; soil; dirt; burrow; dig; root; beneath the
      surface; im Boden; in der Erde; unterirdisch; graben; Knolle
    agreement:
      1.0: carrot potato
      0.9: ant
      0.7: rabbit
      0.65: mouse
      0.4: hedgehog snake rock
      0.3: mushroom
      0.2: spider snail tree

  water:
    en: Is it often in or on the water?
    de: Ist es oft im oder auf dem Wasser?
    same: is it on or in the water; can you find it in or on the water; ist es auf dem oder im
      Wasser; findet man es im oder auf dem Wasser; ist es im Wasser oder auf dem Wasser
    near: in the water; lives in water; aquatic; sea; ocean; lake; river; pond; underwater; marine;
      wet; lebt im Wasser; Meer; Ozean; Fluss; Teich; Gewässer; Wassertier; nass
    agreement:
      1.0: whale duck fish shark boat
      0.95: penguin frog crocodile seashell
      0.85: turtle
      0.55: soap
      0.4: snake snail bridge rock
      0.3: bear toothbrush
      0.2: dog elephant ball bathtub leaf

  sky:
    en: Can you see it in the sky?
    de: Kann man es am Himmel sehen?
    same: is it in the sky; is it up in the sky; can you find it in the sky; can you see it up in
      the sky; is it visible in the sky; sieht/findet man es am/im Himmel; ist es am/im Himmel; ist
      es am Himmel zu sehen
    near: look up; up in the air; overhead; space; weather; in der Luft; nach oben schauen; Weltall;
      Weltraum; Wetter
    agreement:
      1.0: airplane helicopter sun moon cloud rainbow
      0.95: rocket kite
      0.85: balloon
      0.75: owl
      0.65: duck
      0.55: bee butterfly
      0.2: mountain feather leaf

  play:
    en: Can you play with it?
    de: Kann man damit spielen?
    same: can children/kids play with it; do children/kids play with it; is it for playing; is it
      for playing with; is it something to play with; is it used for playing/play; spielt man damit;
      ist es zum Spielen; ist es zum Spielen da; spielen Kinder damit; können Kinder damit spielen
    near: game; fun; entertainment; Spiel; Spaß
    agreement:
      1.0: doll teddy_bear ball kite dice
      0.95: balloon
      0.9: skateboard sled
      0.8: computer
      0.65: snowman
      0.6: bicycle
      0.48: drum
      0.45: dog piano guitar
      0.4: cat horse boat trumpet pencil leaf
      0.35: rabbit telephone
      0.3: coin tent rock feather seashell
      0.2: mouse television book

  sport:
    en: Can you do sport with it?
    de: Kann man damit Sport machen?
    same: can you do/play sport/sports with it; is it used in/for sport/sports; can you use it
      in/for sport/sports; is it sports/sporting equipment; is it a piece of sports equipment; kann
      man damit Sport treiben; macht/treibt man damit Sport; ist es ein Sportgerät; braucht/benutzt
      man es zum/beim Sport; braucht/benutzt man es für Sport
    near: exercise; athletic; fitness; workout; gym; sportlich; trainieren; turnen
    agreement:
      1.0: bicycle ball
      0.95: skateboard
      0.8: horse sled
      0.7: boat shoe
      0.45: kite glove
      0.35: car mountain
      0.3: dog sock
      0.15: balloon backpack

  eat:
    en: Do people eat or drink it?
    de: Kann man es essen oder trinken?
    same: is it edible/food; is it a food; can you eat it; can you consume it; can you drink or eat
      it; is it food or drink; is it a food or a drink; is it something to eat; is it something to
      eat or drink; is it for eating; ist es essbar; kann man es essen/verzehren; isst man es; essen
      Menschen es; ist es ein Lebensmittel/Nahrungsmittel; ist es Essen/Nahrung; ist es zum Essen;
      ist es zum Essen oder Trinken; ist es zu essen; kann man es trinken oder essen; isst oder
      trinkt man es; wird es gegessen
    opposite: is it inedible; ist es ungenießbar
    near: drink; drinkable; beverage; meal; snack; tasty; delicious; breakfast; lunch; dinner;
      groceries; trinken; trinkbar; Getränk; Speise; lecker; Mahlzeit; Frühstück; genießbar
    agreement:
      1.0: apple banana strawberry lemon carrot potato tomato corn bread cheese egg cake ice_cream
        pizza chocolate milk
      0.9: chicken fish mushroom
      0.8: cow pig
      0.7: duck
      0.6: sheep
      0.55: rabbit
      0.35: snail
      0.3: shark frog
      0.2: horse whale turtle cactus seashell leaf

  sweet:
    en: Does it taste sweet?
    de: Schmeckt es süß?
    same: is it sweet; does it have a sweet taste/flavour/flavor; is it sweet-tasting; is it sweet
      in/to taste; ist es süß; hat es einen süßen Geschmack; ist es süß im Geschmack
    near: sugar; sugary; candy; dessert; treat; taste; sour; salty; savoury; Zucker; Süßigkeit;
      Nachtisch; naschen; Geschmack; sauer; salzig
    agreement:
      1.0: cake ice_cream chocolate
      0.95: strawberry
      0.9: apple banana
      0.6: corn
      0.45: carrot
      0.3: milk
      0.2: tomato
      0.15: bread

  cooked:
    en: Is it cooked or baked before you eat it?
    de: Wird es vor dem Essen gekocht oder gebacken?
    same: is it cooked/baked before eating; is it cooked before you eat it; is it cooked or baked;
      is it baked or cooked; do you cook it before eating; do you cook it before eating it; do you
      cook it before you eat it; do you cook or bake it; do you have/need to cook it; do you
      have/need to cook it first; do you have/need to cook it before eating; does it need/have to be
      cooked; wird es gekocht oder gebacken; wird es vor dem Essen/Verzehr gekocht/gegart; muss man
      es kochen oder backen; muss man es vor dem Essen kochen; kocht man es vor dem Essen
    near: cook it; bake it; boiled; fried; roasted; oven; eat it raw; prepared; heated; kochen;
      backen; braten; Ofen; roh essen; zubereitet
    agreement:
      1.0: potato bread cake pizza
      0.95: egg
      0.9: chicken fish corn
      0.8: cow pig
      0.7: duck mushroom
      0.6: sheep rabbit carrot
      0.35: snail tomato
      0.25: shark frog
      0.2: apple cheese chocolate

  ride:
    en: Can you ride on it or in it?
    de: Kann man damit fahren, fliegen oder reiten?
    same: can you ride it; can you ride in it or on it; can you ride on or in it; can you ride in or
      on it; kann man damit fahren oder fliegen; kann man damit fahren oder reiten
    near: ride on it; ride in it; drive it; travel in/with it; passengers; carry people; steer;
      damit fahren; darauf reiten; mitfahren; damit reisen; damit fliegen; lenken; Passagiere
    agreement:
      1.0: horse car bus train airplane helicopter bicycle boat tractor
      0.95: skateboard sled
      0.85: rocket
      0.8: elephant
      0.3: cow balloon
      0.15: pig sheep giraffe

  sit:
    en: Is it made for sitting or lying on?
    de: Ist es zum Sitzen oder Liegen gemacht?
    same: is it made/meant/designed/used for sitting or lying; is it made/meant/designed to sit or
      lie on; is it for sitting or lying on; can you sit or lie on it; ist es zum Sitzen oder
      Liegen; ist es zum Sitzen oder Liegen da/gedacht; kann man darauf/drauf sitzen oder liegen;
      sitzt oder liegt man darauf/drauf
    near: draufsetzen; sit on it; lie on it; lie down; sleep on/in it; seat; rest; comfortable;
      darauf sitzen; darauf liegen; darin schlafen; hinsetzen; setzen; hinlegen; Sitzgelegenheit;
      bequem
    agreement:
      1.0: bed chair sofa
      0.9: toilet
      0.85: sled
      0.8: bicycle
      0.7: bathtub
      0.55: car bus tractor
      0.45: train airplane helicopter boat tent
      0.35: horse nest
      0.2: rocket rock

  go_inside:
    en: Can you get inside it?
    de: Kann man hineingehen oder einsteigen?
    same: can you go/get inside/into/in it; can you go/get/step inside; can you step inside it; can
      you enter it; kann man einsteigen oder hineingehen; kann man hinein/rein; kann man es betreten
      oder einsteigen
    near: walk into it; fit inside it; be inside it; hineingehen; reingehen; einsteigen; betreten;
      begehbar; passt man hinein
    agreement:
      1.0: car bus train airplane helicopter house castle tent
      0.9: boat rocket
      0.85: bathtub
      0.75: tractor
      0.4: bed
      0.2: door refrigerator cloud mountain

  sound:
    en: Does it make a sound?
    de: Macht es Geräusche?
    same: does/can it make/produce a sound/sounds/noise/noises; can you hear it; macht/erzeugt es
      ein Geräusch/Geräusche/Töne/Laute; kann es Geräusche/Töne machen; gibt es Geräusche/Töne/Laute
      von sich; kann man es hören
    opposite: is it silent/soundless/noiseless; ist es lautlos/geräuschlos/stumm
    near: loud; noisy; quiet; audible; roar; bark; laut; leise; Lärm; Krach; Klang; Ton; hörbar
    agreement:
      1.0: cat dog elephant horse cow pig sheep lion bear monkey chicken duck owl penguin car bus
        train airplane helicopter tractor rocket piano drum guitar trumpet television telephone
      0.95: frog
      0.9: whale bee
      0.85: mouse squirrel clock
      0.8: snake toilet computer
      0.75: crocodile hammer
      0.65: boat refrigerator fire
      0.55: rabbit giraffe hedgehog skateboard door
      0.45: bicycle scissors
      0.35: doll ball balloon dice
      0.25: shark turtle sled pan seashell

  dangerous:
    en: Is it dangerous?
    de: Ist es gefährlich?
    same: can it be dangerous; is it dangerous to/for people/humans/you; is it hazardous/unsafe; is
      it a danger/threat; kann es gefährlich sein/werden; ist es für Menschen gefährlich; ist es
      gefährlich für Menschen; ist es eine Gefahr; geht davon eine Gefahr aus
    opposite: is it harmless/safe; ist es harmlos/ungefährlich
    near: pain; Schmerzen; hurt you; harm; harmful; injure; kill you; deadly; poisonous; venomous;
      scary; afraid; risky; attack; verletzen; wehtun; töten; tödlich; giftig; Angst; bedrohlich
    agreement:
      1.0: lion shark crocodile fire
      0.95: bear
      0.9: snake knife
      0.7: rocket
      0.65: bee spider scissors
      0.55: elephant car
      0.45: cactus mushroom train helicopter candle hammer ladder sun
      0.4: whale airplane tractor skateboard mountain
      0.3: dog monkey bus boat
      0.2: horse cow giraffe bicycle sled rock

  smell:
    en: Does it smell good?
    de: Riecht es gut?
    same: does it smell nice/pleasant/lovely; does it have a good/nice/pleasant smell/scent/aroma;
      is it fragrant; duftet es; duftet/riecht es gut/angenehm/schön/lecker; hat es einen
      guten/angenehmen Geruch/Duft; ist es wohlriechend
    near: smell bad; scent; odour/odor; perfume; stink; smelly; Geruch; Duft; riechen; stinkt
    agreement:
      1.0: flower cake
      0.95: bread pizza chocolate soap
      0.9: strawberry lemon
      0.8: apple
      0.7: banana candle
      0.6: tree ice_cream
      0.45: tomato corn cheese
      0.35: mushroom carrot potato milk fire leaf
      0.2: egg book

  buy:
    en: Can you buy it in a shop?
    de: Kann man es in einem Laden kaufen?
    same: can you buy/purchase/get it in/at/from a shop/store; is it sold/available in a
      shop/shops/store/stores; do shops/stores sell it; kann man es im Laden/Geschäft
      kaufen/bekommen; bekommt/kriegt/kauft man es im Laden/Geschäft; gibt es das im Laden/Geschäft
      zu kaufen; wird es im Laden/Geschäft verkauft
    near: buy it; kaufen; käuflich; supermarket; for sale; cost money; price; expensive; cheap;
      shopping; order online; Supermarkt; einkaufen; erhältlich; kostet Geld; teuer; billig
    agreement:
      1.0: apple banana strawberry lemon carrot potato tomato corn bread cheese egg cake ice_cream
        pizza chocolate milk bicycle doll teddy_bear ball kite balloon skateboard sled dice piano
        drum guitar trumpet shoe hat sock dress glove glasses ring bed chair sofa door window
        bathtub toilet lamp television telephone computer clock refrigerator spoon knife cup pan
        bottle key candle broom soap toothbrush mirror umbrella book pencil scissors hammer ladder
        backpack tent
      0.95: flower mushroom
      0.85: fish cactus
      0.7: chicken car
      0.55: rabbit mouse
      0.45: turtle tree boat tractor coin feather seashell
      0.35: cat dog duck snake
      0.2: frog spider house rock

  winter:
    en: Does it make you think of winter?
    de: Denkt man dabei an den Winter?
    same: is it associated/connected with winter; is it related/linked to winter; do you
      associate/connect it with winter; does it remind you of winter; does it have to do with
      winter; does it have something/anything to do with winter; is it wintry/wintery; hat es mit
      Winter zu tun; hat es etwas/was mit Winter zu tun; verbindet man es mit dem Winter; erinnert
      es an den Winter; ist es winterlich; gehört es zum Winter; ist es typisch für den Winter
    near: snow; Christmas; season; cold season; summer; Schnee; Weihnachten; Jahreszeit; kalte
      Jahreszeit; Sommer
    agreement:
      1.0: sled snowman
      0.95: glove
      0.7: penguin
      0.6: candle
      0.5: hat mountain fire
      0.25: tree chocolate sock refrigerator

  cleaning:
    en: Is it used for washing or cleaning?
    de: Braucht man es zum Waschen oder Putzen?
    same: is it used for cleaning or washing; is it for washing or cleaning; is it for cleaning or
      washing; can you clean or wash with it; can you wash or clean with it; can you use it for
      cleaning or washing; can you use it for washing or cleaning; benutzt/nimmt/verwendet man es
      zum Waschen oder Putzen; braucht/benutzt/verwendet man es zum Putzen oder Waschen; kann man
      damit putzen oder waschen
    near: used for cleaning; clean with it; wash; hygiene; scrub; sweep; tidy; putzen; waschen;
      sauber machen; saubermachen; reinigen; Reinigung; Körperpflege; fegen
    agreement:
      1.0: broom soap toothbrush
      0.9: bathtub
      0.3: glove
      0.2: lemon toilet mirror

  melts:
    en: Does it melt easily?
    de: Schmilzt es leicht?
    same: does it melt; can it melt easily; does it melt quickly; does/can it easily melt; schmilzt
      es; kann es leicht schmelzen; schmilzt es schnell
    near: thaw; melt in the sun; turn liquid; dissolve; taut; zerläuft; flüssig werden; in der Sonne
      schmelzen
    agreement:
      1.0: ice_cream snowman
      0.95: chocolate candle
      0.8: cheese
      0.35: soap
      0.2: cake pizza

  writing:
    en: Does it have letters or numbers on it?
    de: Stehen Buchstaben oder Zahlen darauf?
    same: does it have numbers or letters on it; does it have letters or numbers; are there letters
      or numbers on it; are there numbers or letters on it; does it have writing/text on it; is
      there writing/text on it; is something/anything written on it; stehen/sind Zahlen oder
      Buchstaben darauf/drauf; stehen/sind Buchstaben oder Zahlen drauf/darauf; hat es Buchstaben
      oder Zahlen; ist es beschriftet; steht etwas/was darauf/drauf; steht etwas/was darauf/drauf
      geschrieben
    near: letters; numbers; words; digits; printed; read it; label; Schrift; Aufschrift; Text;
      Ziffern; Wörter; lesen; bedruckt
    agreement:
      1.0: book coin
      0.95: telephone computer clock
      0.8: car bus
      0.7: train airplane dice
      0.6: rocket television bottle
      0.5: chocolate milk helicopter boat tractor house
      0.4: ball shoe key soap pencil
      0.3: cake balloon skateboard piano door refrigerator cup
      0.2: bicycle toothbrush backpack
