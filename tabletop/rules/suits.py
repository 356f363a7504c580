"""H-34: the 26 printed suits. A star marks a piece of inferior quality."""

from tabletop.rules.armour import Suit

_PRINTED = {
    "Unarmoured/1": ("cloth-cap-hat cloth-tunic cloth-leggings leather-shoes"),
    "Unarmoured/2": ("cloth-cap-hat cloth-tunic-ls cloth-leggings leather-tunic leather-shoes"),
    "Unarmoured/3": ("cloth-cap-hat cloth-tunic cloth-leggings quilt-gambeson leather-shoes"),
    "Light/4": (
        "cloth-hood cloth-tunic-ls cloth-leggings quilt-gambeson leather-vest leather-shoes "
        "ring-half-helm"
    ),
    "Light/5": (
        "cloth-tunic-ls cloth-leggings quilt-cowl quilt-gambeson leather-knee-boots "
        "ring-nasal-helm ring-vest"
    ),
    "Light/6": (
        "cloth-tunic-ls cloth-leggings quilt-cowl quilt-gambeson leather-knee-boots "
        "ring-nasal-helm ring-hauberk-sh"
    ),
    "Medium/7": (
        "cloth-tunic-ls cloth-leggings quilt-gambeson leather-knee-boots ring-hauberk "
        "scale-coif plate-half-helm"
    ),
    "Medium/8": (
        "cloth-tunic-ls cloth-leggings quilt-gambeson leather-leggings leather-gauntlets "
        "kurbul-coudes kurbul-vambraces scale-coif scale-byrnie plate-half-helm"
    ),
    "Medium/9": (
        "cloth-tunic-ls cloth-leggings quilt-gambeson leather-leggings leather-gauntlets "
        "kurbul-coudes kurbul-vambraces scale-coif scale-hauberk-ss plate-half-helm"
    ),
    "Heavy/10": (
        "cloth-surcoat cloth-leggings quilt-cowl quilt-gambeson quilt-mittens ring-leggings "
        "mail-coif mail-hauberk-lg mail-mittens plate-nasal-helm plate-ailettes"
    ),
    "Heavy/11": (
        "cloth-surcoat quilt-cowl quilt-gambeson quilt-leggings quilt-mittens mail-coif "
        "mail-hauberk-sh mail-chausses mail-mittens plate-3-4-helm plate-ailettes plate-coudes "
        "plate-kneecops"
    ),
    "Heavy/12": (
        "cloth-surcoat quilt-cowl quilt-gambeson quilt-leggings quilt-mittens kurbul-greaves "
        "mail-coif mail-hauberk mail-chausses mail-mittens plate-3-4-helm plate-ailettes "
        "plate-coudes plate-kneecops"
    ),
    "Super Heavy/16": (
        "cloth-surcoat cloth-leggings quilt-cowl quilt-gambeson quilt-leggings quilt-mittens "
        "leather-cap-hat mail-coif mail-hauberk mail-chausses mail-mittens plate-great-helm "
        "plate-ailettes plate-rerebraces plate-coudes plate-vambraces plate-cuirass "
        "plate-kneecops plate-greaves"
    ),
    "Medium/9a": (
        "cloth-surcoat cloth-leggings quilt-cowl quilt-gambeson leather-shoes ring-gauntlets "
        "mail-coif mail-hauberk-ss plate-nasal-helm plate-ailettes plate-coudes plate-vambraces "
        "plate-kneecops plate-greaves"
    ),
    "Medium/8+": (
        "cloth-surcoat cloth-leggings leather-hood leather-hauberk leather-leggings "
        "leather-gauntlets mail-hauberk plate-nasal-helm"
    ),
    "Light/5a": ("cloth-tunic-ls leather-hood leather-leggings scale-byrnie ring-nasal-helm"),
    "Light/6+": (
        "cloth-tunic-ls leather-hood leather-tunic leather-leggings mail-byrnie plate-nasal-helm"
    ),
    "Medium/7+": (
        "cloth-tunic-ls leather-hood leather-tunic-ls leather-leggings mail-hood mail-byrnie "
        "plate-nasal-helm"
    ),
    "Medium/8a+": (
        "cloth-tunic-ls leather-hood leather-hauberk leather-leggings mail-hood mail-hauberk-ss "
        "plate-gjermundbu"
    ),
    "Medium/9+": (
        "cloth-tunic-ls cloth-leggings leather-hood leather-hauberk leather-leggings "
        "leather-gauntlets mail-hood mail-hauberk-lg plate-gjermundbu"
    ),
    "Unarmoured/3+": ("leather-hood leather-tunic leather-leggings"),
    "Light/4+": ("quilt-fur-vest leather-hood leather-tunic leather-leggings ring-half-helm*"),
    "Light/5b": ("quilt-fur-vest leather-hood ring-half-helm* ring-byrnie* ring-leggings*"),
    "Light/6a": ("quilt-fur-vest leather-hood ring-leggings* scale-byrnie* plate-half-helm*"),
    "Medium/7a": (
        "leather-hood leather-hauberk ring-leggings* mail-hood* mail-hauberk-ss* plate-nasal-helm*"
    ),
    "Medium/8a": (
        "leather-hood leather-hauberk leather-gauntlets ring-leggings* mail-hood* "
        "mail-hauberk-lg* mail-mittens* plate-nasal-helm*"
    ),
}


def _suit(listing: str) -> Suit:
    return Suit(
        pieces=tuple(listing.replace("*", "").split()),
        inferior=tuple(key.rstrip("*") for key in listing.split() if key.endswith("*")),
    )


SUITS = {name: _suit(listing) for name, listing in _PRINTED.items()}


def name_of(suit: Suit) -> str:
    """The printed suit that has these very pieces, if there is one."""
    return next((name for name, known in SUITS.items() if {*known.worn} == {*suit.worn}), "")
