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
training: [fits_in_hand, man_made, alive, animal, four_legs, hard, groups, buy, household, soft, fabric,
  school, metal, sound, kitchen, water, bigger_than_cat, heavy, flat, sweet, instrument, shell, glass,
  plastic, sport, vegetable, wings, outdoors, bathroom, bedroom, hollow, lays_eggs, engine, teeth,
  shiny, wheels, electricity, cooked, grows, spots, forest, fruit, long, trees, furniture, opens,
  fragile, farm, dangerous, hot, mammal, sky, go_inside, underground, face, play, vehicle, swims,
  leaves, hunts, cold, taller_than_person, ride, tail, melts, cleaning, light, insect, wood, flies,
  winter, round, building, corners, plant, handle, eat, wear, seeds, zoo, bird, climbs, bigger_than_car,
  see_through, writing, legs, smell, fast, bends, jumps, sit, toy, tool, pet, fur, pointed]
