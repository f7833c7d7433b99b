# Written by benchmarks/fit_control_questions.py. Released lists never change.
catalogue: 9b2983eb1292cd0e6dd8adacbad4228810f18124f86205b79dd333ed32489f3b
all: [man_made, grows, alive, animal, teeth, mammal, lays_eggs, groups, four_legs, insect, jumps,
  buy, bigger_than_car, shell, household, hard, fits_in_hand, soft, vegetable, school, heavy, metal,
  engine, electricity, writing, bends, melts, cleaning, bedroom, legs, hollow, bathroom, shiny, light,
  fast, sweet, kitchen, play, climbs, taller_than_person, flat, sound, bird, outdoors, spots, wheels,
  round, sky, wings, winter, leaves, see_through, sport, flies, wear, trees, sit, furniture, corners,
  zoo, go_inside, water, fabric, wood, hot, fur, swims, glass, plastic, pet, eat, face, tail, building,
  fragile, smell, plant, seeds, vehicle, handle, fruit, forest, long, cooked, hunts, ride, bigger_than_cat,
  dangerous, pointed, toy, tool, instrument, cold, underground, opens, farm]
training: [man_made, grows, alive, animal, tail, insect, seeds, teeth, mammal, four_legs, groups,
  climbs, swims, fruit, trees, hard, buy, bigger_than_car, household, leaves, go_inside, hunts, forest,
  fits_in_hand, soft, fabric, school, heavy, metal, pet, pointed, electricity, plant, writing, jumps,
  shell, corners, winter, handle, shiny, kitchen, flat, sweet, long, eat, bedroom, hollow, wings,
  sport, dangerous, tool, legs, cold, wheels, furniture, bigger_than_cat, building, face, sky, bends,
  instrument, hot, opens, vegetable, farm, flies, melts, toy, taller_than_person, spots, wood, wear,
  light, sound, bathroom, cleaning, fragile, round, vehicle, glass, lays_eggs, fur, plastic, ride,
  fast, underground, outdoors, bird, smell, engine, sit, water, cooked, play, see_through, zoo]
