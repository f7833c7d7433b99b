# LogoFix's built-in catalogue. It is model-labelled: a language model estimated each
# agreement, the share of people who would answer yes.
#
# Under `agreement`, each share lists the ids of its stones, separated by spaces.
# A stone that a question does not list has the share 0.
# At most 0.25 is a clear no, at least 0.75 a clear yes, and the ruling is yes above 0.5.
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
  nest: {en: nest, de: Nest}

questions:
  animal:
    en: Is it an animal?
    de: Ist es ein Tier?
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear monkey giraffe squirrel
        hedgehog whale chicken duck owl penguin shark frog snake turtle crocodile
      0.9: fish snail
      0.85: bee butterfly ant spider
      0.2: teddy_bear seashell

  mammal:
    en: Is it a mammal?
    de: Ist es ein Säugetier?
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear monkey giraffe squirrel
        hedgehog
      0.9: whale
      0.15: penguin shark

  bird:
    en: Is it a bird?
    de: Ist es ein Vogel?
    agreement:
      1.0: duck owl
      0.9: chicken penguin

  insect:
    en: Is it an insect?
    de: Ist es ein Insekt?
    agreement:
      1.0: bee ant
      0.95: butterfly
      0.55: spider
      0.2: snail

  plant:
    en: Is it a plant or part of one?
    de: Ist es eine Pflanze oder ein Teil davon?
    agreement:
      1.0: tree flower cactus leaf
      0.9: apple banana strawberry lemon carrot potato tomato corn
      0.6: mushroom

  fruit:
    en: Is it a fruit?
    de: Ist es Obst?
    agreement:
      1.0: apple banana strawberry lemon
      0.45: tomato

  vegetable:
    en: Is it a vegetable?
    de: Ist es Gemüse?
    agreement:
      1.0: carrot
      0.85: potato corn
      0.7: tomato
      0.45: mushroom

  vehicle:
    en: Is it a vehicle?
    de: Ist es ein Fahrzeug?
    agreement:
      1.0: car bus tractor
      0.9: train airplane helicopter bicycle boat
      0.8: rocket
      0.6: sled
      0.45: skateboard

  toy:
    en: Is it a toy?
    de: Ist es ein Spielzeug?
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
    agreement:
      1.0: piano drum guitar trumpet
      0.45: computer
      0.3: spoon bottle
      0.2: telephone pan

  wear:
    en: Can you wear it?
    de: Kann man es am Körper tragen?
    agreement:
      1.0: shoe hat sock dress glove glasses ring
      0.8: backpack
      0.3: clock
      0.2: flower feather

  furniture:
    en: Is it furniture?
    de: Ist es ein Möbelstück?
    agreement:
      1.0: bed chair sofa
      0.6: lamp
      0.45: piano mirror
      0.3: television refrigerator
      0.2: bathtub clock

  tool:
    en: Is it a tool?
    de: Ist es ein Werkzeug?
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
    agreement:
      1.0: house castle
      0.4: bridge
      0.3: tent

  pet:
    en: Do people keep it as a pet?
    de: Hält man es als Haustier?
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
    agreement:
      1.0: cat dog elephant horse cow pig sheep rabbit mouse lion bear giraffe squirrel hedgehog
        turtle crocodile
      0.65: frog
      0.5: monkey

  wings:
    en: Does it have wings?
    de: Hat es Flügel?
    agreement:
      1.0: chicken duck owl bee butterfly airplane
      0.85: penguin
      0.3: rocket kite
      0.2: ant helicopter

  tail:
    en: Does it have a tail?
    de: Hat es einen Schwanz?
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
    agreement:
      1.0: chicken duck owl penguin
      0.95: fish frog snake turtle crocodile
      0.85: bee butterfly ant spider
      0.7: snail
      0.4: shark

  hunts:
    en: Does it hunt other animals?
    de: Jagt es andere Tiere?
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
    agreement:
      1.0: car bus train bicycle tractor skateboard
      0.9: airplane
      0.35: helicopter
      0.25: piano
      0.2: chair clock

  handle:
    en: Does it have a handle?
    de: Hat es einen Griff?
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
    agreement:
      1.0: car bus train airplane helicopter tractor rocket
      0.7: boat
      0.35: refrigerator
      0.1: bicycle

  opens:
    en: Can you open it?
    de: Kann man es öffnen?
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
    agreement:
      1.0: bathtub toilet soap toothbrush
      0.9: mirror
      0.4: door window lamp
      0.3: cup scissors
      0.2: duck bottle candle

  bedroom:
    en: Would you find it in a child's bedroom?
    de: Findet man es in einem Kinderzimmer?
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
    agreement:
      1.0: broom soap toothbrush
      0.9: bathtub
      0.3: glove
      0.2: lemon toilet mirror

  melts:
    en: Does it melt easily?
    de: Schmilzt es leicht?
    agreement:
      1.0: ice_cream snowman
      0.95: chocolate candle
      0.8: cheese
      0.35: soap
      0.2: cake pizza

  writing:
    en: Does it have letters or numbers on it?
    de: Stehen Buchstaben oder Zahlen darauf?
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
