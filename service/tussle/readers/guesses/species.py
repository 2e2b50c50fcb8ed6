"""The common nouns for creatures, by their usual size."""

from tussle.readers.guesses.words import vocabulary

# Those that come in one size.
_FOLK_AND_MONSTERS = {
    "tiny": "brownie faerie fairy homunculus imp leprechaun pixie pseudodragon quasit sprite stirge wisp",
    "small": (
        "cockatrice gnome goblin gremlin grimalkin halfling hobbit kobold mephit mossling nixie svirfneblin woodgrue"
    ),
    "medium": (
        "allip banshee beastman bugbear caveman doppelganger doppleganger doppelgänger drow dryad duergar dwarf "
        "dwarves elf elves folk gargoyle ghast ghost ghoul gnoll hag harpy hobgoblin human incubus lich lizardfolk "
        "lizardman man medusa men mermaid merman mummy neanderthal nymph orc phantom rakshasa revenant sahuagin satyr "
        "shadow siren skeleton specter spectre succubus thoul troglodyte vampire wereboar wererat weretiger werewolf "
        "wight woman wraith zombie"
    ),
    "large": (
        "centaur chimera cube djinni efreeti ettin golem gorgon griffon hippogriff manticore minotaur ogre otyugh "
        "owlbear pegasus sphinx troll unicorn werebear wyvern yeti"
    ),
    "huge": "behir cyclops hydra remorhaz treant",
    "gigantic": "kraken leviathan tarrasque titan",
}
# A giant one of these is sized by its Hit Dice.
_ANIMALS_BY_SIZE = {
    "small": "baboon badger eagle falcon fox jackal monkey vulture",
    "medium": (
        "boar cheetah cougar deer dog donkey goat gorilla hound hyena jaguar leopard lynx mastiff panther pony puma "
        "wolf wolves"
    ),
    "large": "bear bison buffalo camel cow elk horse lion moose ox python rhino rhinoceros tiger warhorse",
    "huge": "elephant mammoth mastodon stegosaurus titanothere triceratops tyrannosaurus",
    "gigantic": "brachiosaurus brontosaurus",
}
SIZE_OF = {
    word: size for sizes in (_FOLK_AND_MONSTERS, _ANIMALS_BY_SIZE) for size in sizes for word in sizes[size].split()
}
SMALL_FOLK = vocabulary(_FOLK_AND_MONSTERS["small"])
FOLK = SMALL_FOLK | vocabulary(_FOLK_AND_MONSTERS["tiny"]) | vocabulary(_FOLK_AND_MONSTERS["medium"])
VERMIN = vocabulary("bat cat centipede crow frog grub hawk mouse owl rat raven shrew toad weasel")
SLENDER = vocabulary("anaconda boa cobra constrictor eel python rattler rattlesnake serpent snake vine viper worm")
# Those that come in many sizes. A "Tiger Beetle" or a "Shadow Dragon" is sized by its Hit Dice.
ANY_SIZE = (VERMIN | SLENDER).difference(SIZE_OF) | vocabulary(
    "ant ape bee beetle bird crab crocodile dinosaur dragon drake elemental fish fly leech lizard octopus roc scorpion "
    "shark slug snail spider squid turtle wasp whale wyrm"
)
ANIMALS = (ANY_SIZE | vocabulary(" ".join(_ANIMALS_BY_SIZE.values()))) - {"elemental", "vine"}
# People are medium, whatever their level.
PEOPLE = vocabulary(
    "acolyte adept adventurer apprentice archdruid archer archmage assassin bandit barbarian bard baron berserker "
    "bishop bodyguard brigand buccaneer captain champion chief chieftain cleric commander conjurer cultist dervish "
    "druid duke enchanter enchantress fighter gladiator guard illusionist king knight lady leader lieutenant lord mage "
    "magic magician magus medium mercenary merchant monk necromancer noble nomad paladin patriarch peasant pirate "
    "priest priestess prince princess queen ranger reaver rogue scout sergeant shaman soldier sorcerer sorceress spy "
    "thief thug trader veteran warlock warlord warrior witch wizard"
)
