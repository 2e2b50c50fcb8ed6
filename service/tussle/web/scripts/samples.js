/** Sample encounters. Each starts with its first and last combatants picked. */

/**
 * @param {string} name
 * @param {Tussle.Values} stats
 */
function combatant(name, stats) {
  return { id: name.toLowerCase().replaceAll(" ", "-"), name, ...stats };
}

const BROM = combatant("Brom", {
  fighter: true,
  hit_dice: 3,
  hit_points: 19,
  strength: 16,
  armor_class: 14,
  attack_bonus: 4,
});
const CORA = combatant("Cora", {
  snares: ["net"],
  hit_dice: 3,
  hit_points: 14,
  strength: 13,
  armor_class: 15,
  attack_bonus: 2,
});
const DELL = combatant("Dell", {
  size: "small",
  hit_points: 6,
  strength: 9,
  dexterity: 16,
  armor_class: 13,
  attack_bonus: 1,
});
const FOE = { kind: "monster", armor_class: 10 };

export const SAMPLES = [
  {
    name: "Take him alive",
    about: "One fighter, one unarmed orc. Grab him, end rounds until Binding pins him, and then throw him.",
    icon: "grappling",
    combatants: [BROM, combatant("Orc", { ...FOE, hit_points: 8, strength: 11, armor_class: 12, attack_bonus: 1 })],
  },
  {
    name: "Three on an ogre",
    about: "Get past the club, pile on, and bring down a foe whom nobody could pin alone.",
    icon: "held",
    combatants: [
      BROM,
      CORA,
      DELL,
      combatant("Ogre", {
        ...FOE,
        size: "large",
        hit_dice: "4+1",
        hit_points: 24,
        strength: 18,
        armor_class: 12,
        attack_bonus: 4,
        weapon: { name: "club", kind: "large", damage: "1d10" },
      }),
    ],
  },
  {
    name: "In the coils",
    about: "A python seizes Brom and squeezes every round. Can Cora pull him free?",
    icon: "seized",
    combatants: [
      combatant("Python", {
        ...FOE,
        size: "large",
        hit_dice: 4,
        hit_points: 20,
        strength: 16,
        armor_class: 13,
        attack_bonus: 4,
        weapon: { name: "bite", kind: "natural", damage: "1d3" },
        seizing_attack: { preset: "constrict", damage: "1d3", each_round: "1d6" },
      }),
      { ...CORA, weapon: { name: "dagger", kind: "small", damage: "1d4" } },
      BROM,
    ],
  },
  {
    name: "Tavern brawl",
    about: "Tackles, trips, bearhugs and chokes from the maneuver tables, and a knife to take away.",
    icon: "tackle",
    combatants: [
      BROM,
      DELL,
      combatant("Drunk", { ...FOE, hit_points: 5, strength: 10 }),
      combatant("Cutpurse", {
        ...FOE,
        hit_points: 5,
        strength: 9,
        weapon: { name: "knife", kind: "small", damage: "1d4" },
      }),
      combatant("Bouncer", { ...FOE, hit_dice: 2, hit_points: 11, strength: 15, constitution: 14, attack_bonus: 2 }),
    ],
  },
];
