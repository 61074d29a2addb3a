"""What ground a colour suggests."""

from colorsys import rgb_to_hsv


def describe(red: int, green: int, blue: int) -> tuple[str, str]:
    """A colour's everyday name, and the terrain family that maps paint with it ("" for none)."""
    hue, saturation, value = rgb_to_hsv(red / 255, green / 255, blue / 255)
    degrees = hue * 360
    if value < 0.14:
        return "black", "barrier"
    if saturation < 0.13:
        return ("white", "ice") if value > 0.9 else ("grey", "mountains")
    if degrees < 12 or degrees >= 335:
        return ("dark red", "hills") if value < 0.6 else ("red", "urban")
    if degrees < 48 and value < 0.74:
        return "brown", "hills"
    if degrees < 66:
        return ("olive", "swamp") if value < 0.62 else ("yellow" if degrees >= 40 else "tan", "desert")
    if degrees < 160:
        return ("dark green", "forest") if value < 0.62 else ("light green", "plains")
    if degrees < 190 and value < 0.62:
        return "teal", "swamp"
    return ("blue", "water") if degrees < 260 else ("purple", "")
