"""Model-labelled lists of the kinds that people bring, each as classes of phrases split at `|`."""

import json

THINGS = {
    "rivers": "Danube|Nile|Mekong|Rhine|Ganges|Thames|Volga|Yangtze",
    "composers": "Mozart|Chopin|Brahms|Debussy|Vivaldi|Tchaikovsky|Schubert|Haydn",
    "drugs": "ibuprofen|metformin|warfarin|amoxicillin|codeine|diazepam|insulin|lisinopril",
    "diseases": "malaria|asthma|measles|diabetes|arthritis|cholera|pneumonia|leukaemia",
    "birds": "heron|sparrow|pelican|owl|woodpecker|falcon|pigeon|flamingo",
    "carmakers": "Toyota|Volvo|Peugeot|Hyundai|Subaru|Fiat|Audi|Renault",
}
ANSWERS = {
    "delivery": "delivery took two weeks|my parcel arrived late|slow delivery|the courier never "
    "came|still waiting for my package|shipping is far too slow|late delivery again|the parcel "
    "was lost in the post",
    "price": "too expensive|prices keep going up|cheaper elsewhere|not worth the price|I can't "
    "afford it any more|the price is too high|costs more than it should|poor value for money",
    "staff": "rude staff|the staff were unhelpful|nobody at the counter greeted me|the cashier was "
    "impolite|staff ignored us|an assistant was rude to my mother|unfriendly employees|the manager "
    "shouted at me",
    "app": "the app keeps crashing|app freezes on my phone|the app is slow to load|too many bugs "
    "in the app|the latest update broke the app|crashes when I open it|the Android app won't "
    "start|app drains my battery",
    "sizes": "sizes run small|the jeans didn't fit|no large sizes|the size chart is wrong|sleeves "
    "are too short|shoes were too tight|I need a bigger size|nothing fits tall people",
}
KEYWORDS = {
    "flights": "cheap flights to rome|last minute flights|london to paris flight|airline tickets|"
    "direct flights to tokyo|flight deals in march|book a plane ticket|budget airlines europe",
    "bread": "sourdough bread recipe|how to bake bread|easy banana bread|bread without yeast|rye "
    "loaf recipe|homemade baguette|bread flour substitute|no knead bread",
    "mortgages": "mortgage rates today|mortgage calculator|first time buyer mortgage|refinance "
    "home loan|fixed rate mortgage|how much can i borrow for a house|home loan deposit|remortgage "
    "deals",
    "dogs": "puppy training tips|stop dog barking|best food for puppies|dog obedience classes|how "
    "to crate train a puppy|why does my dog chew|dog harness|labrador puppies for sale",
    "yoga": "yoga for beginners|morning yoga routine|yoga mat|hot yoga near me|yoga poses for back "
    "pain|vinyasa class online|yin yoga benefits|sun salutation steps",
    "laptops": "best laptop for students|gaming laptop deals|macbook air review|cheap laptops|"
    "laptop with long battery life|refurbished thinkpad|chromebook vs laptop|lightweight notebook "
    "computer",
}


def rows(classes):
    """The phrases, and the class of each."""
    pairs = [(phrase, name) for name, line in classes.items() for phrase in line.split("|")]
    return [phrase for phrase, _ in pairs], [name for _, name in pairs]


def parts(groups, phrases):
    """The groups as a set of sets of phrases, which owes nothing to their order or names."""
    found = {}
    for phrase, label in zip(phrases, groups.labels, strict=True):
        found.setdefault(label, set()).add(phrase)
    return set(map(frozenset, found.values()))


def named(groups):
    """The name of each row's group."""
    return [None if label is None else groups.names[label] for label in groups.labels]


def edited(folder, change, encoding="utf-8"):
    manifest = json.loads((folder / "groups.json").read_bytes())
    change(manifest)
    (folder / "groups.json").write_text(json.dumps(manifest, ensure_ascii=False), encoding)
