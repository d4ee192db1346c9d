/** Things that a child can draw, in families alike enough for a Copycat to bluff. */
const FAMILIES = {
  'An animal': 'cat, dog, elephant, giraffe, rabbit, pig, lion, horse, mouse, cow, monkey, camel',
  'Something in the sea': 'shark, octopus, crab, whale, jellyfish, starfish, turtle, submarine, seahorse, anchor',
  'Something that flies': 'helicopter, kite, rocket, owl, butterfly, bee, balloon, bat, plane, parachute',
  'A fruit or vegetable': 'banana, apple, carrot, pineapple, grapes, strawberry, watermelon, corn, cherry, broccoli',
  'Something to eat': 'pizza, ice cream, burger, cake, fried egg, noodles, cheese, doughnut, sandwich, popcorn',
  'A way to travel': 'bicycle, bus, train, sailing boat, tractor, skateboard, car, canoe, scooter, skis',
  'Something to wear': 'hat, sock, glove, glasses, boot, dress, scarf, crown, watch, T-shirt',
  'Something at home': 'bed, lamp, chair, bath, television, clock, sofa, door, fridge, stairs',
  'Something in the kitchen': 'fork, teapot, frying pan, cup, spoon, bottle, oven, bowl, toaster, knife',
  'Something outdoors': 'volcano, rainbow, cactus, island, waterfall, flower, mountain, mushroom, lightning, palm tree',
  'A building': 'castle, lighthouse, igloo, pyramid, windmill, tent, skyscraper, bridge, stadium, factory',
  'Something that makes music': 'guitar, drum, piano, trumpet, violin, bell, flute, microphone, harp, radio',
  'A character': 'robot, ghost, pirate, wizard, mermaid, dragon, snowman, clown, alien, superhero',
  'A sport': 'football, tennis, swimming, basketball, golf, bowling, surfing, archery, boxing, skiing',
  'A handy thing': 'scissors, hammer, key, ladder, umbrella, toothbrush, pencil, camera, broom, candle',
  'A part of the body': 'hand, foot, ear, nose, eye, tooth, brain, tongue, knee, elbow',
};

export const SECRETS = Object.entries(FAMILIES).reduce((secrets, [hint, list]) => {
  const family = list.split(', ');
  return secrets.concat(family.map((word) => ({ hint, word, family })));
}, /** @type {{hint: string, word: string, family: string[]}[]} */ ([]));
