"""The singular of a creature's name: "Fen Harpies" is "Fen Harpy", and "Men-at-arms" is "Man-at-arms"."""

import re

_ENDINGS = [
    (re.compile(f"(?:{plural})$", re.IGNORECASE), singular)
    for plural, singular in (
        (r"(cyclop)es", r"\1s"),
        (r"(\bsha|\bhu|\btalis)mans", r"\1man"),
        (r"(?<!speci)(?<!\bo)(?<!abdo)(m)en", r"\1an"),
        (r"(child|\box)r?en", r"\1"),
        (r"(\b[ml])ice", r"\1ouse"),
        (r"(g)eese", r"\1oose"),
        (r"(fung|succub|incub|homuncul|octop|cact|mag|pegas|coloss)i", r"\1us"),
        (r"(larv|medus|amoeb)ae", r"\1a"),
        (r"(el|wol|dwar|thie|hal|cal|hoo|lea)ves", r"\1f"),
        (r"(kni|wi)ves", r"\1fe"),
        (r"(zomb|pix|nix|brown|faer|kelp|selk|gen|valkyr|magp|cook|book|coll|\b[tp])ies", r"\1ie"),
        (r"(\w)ies", r"\1y"),
        (r"(ss|sh|[^a]ch|oach|x|octopus|asaurus|osaurus|pegasus|walrus|rhinoceros|mantis|\bhero|mosquito)es", r"\1"),
        (r"(\w[^\Wsui]|ti|ni)(?<!\bcyclop)(?<!ceratop)(?<!\bchao)(?<!rhinocero)(?<!eriny.)s", r"\1"),
    )
]
_AFTER_THE_NOUN = re.compile(r",| ?\(|[ -](?:of|at|in|with|from|on)[ -]", re.IGNORECASE)


def singular(name: str) -> str:
    """A name that is not a plural comes back as it is."""
    rest = _AFTER_THE_NOUN.search(name)
    head = name[: rest.start()] if rest else name
    for plural, ending in _ENDINGS:
        if found := plural.search(head):
            word = found.expand(ending)
            return head[: found.start()] + (word.upper() if head.isupper() else word) + name[len(head) :]
    return name


def is_plural(name: str) -> bool:
    return singular(name) != name
