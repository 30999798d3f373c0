"""An owner's colour as a palette in which text stays readable, in light and in dark."""

from collections.abc import Sequence

Rgb = Sequence[float]
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)


def palette_of(colour: str) -> str:
    """CSS. Each bound on luminance gives 4.5:1 against the colours that page.css sets beside it."""
    rgb = tuple(bytes.fromhex(colour.removeprefix("#")))
    brand, deep, glow = (_toward(rgb, _BLACK, 0, most) for most in (0.15, 0.04, 0.085))
    pale = _toward(rgb, _WHITE, 0.45, 1)
    return (
        f":root {{ --brand: {brand}; --deep: {deep}; --glow: {glow}; }}\n"
        f"@media (prefers-color-scheme: dark) {{ :root {{ --brand: {pale}; }} }}\n"
    )


def luminance(rgb: Rgb) -> float:
    """As WCAG defines it."""
    linear = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb)
    return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def _toward(rgb: Rgb, end: Rgb, least: float, most: float) -> str:
    mixes = (
        [round(a + (b - a) * n / 50) for a, b in zip(rgb, end, strict=True)] for n in range(51)
    )
    return "#" + bytes(next(mix for mix in mixes if least <= luminance(mix) <= most)).hex()
