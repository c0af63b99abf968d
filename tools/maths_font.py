"""Make the font that the pages embed from Latin Modern Math. It needs `pip install fonttools brotli`.

    python tools/maths_font.py /usr/share/texmf/fonts/opentype/public/lm-math/latinmodern-math.otf

`grader/reports/font/README.md` says what is changed, and why.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parents[1] / "grader" / "reports" / "font" / "maths.woff2"
FAMILY = "mlgrader Math"
POSTSCRIPT_NAME = "mlgraderMath-Regular"
CHANGES = (
    "A modified subset of Latin Modern Math 1.959, whose authors do not support it. "
    "The original is at http://www.gust.org.pl/projects/e-foundry/lm-math"
)
RANGES = {
    "ASCII": (0x20, 0x7E),
    "upright Greek capitals": (0x391, 0x3A9),
    "bold Latin": (0x1D400, 0x1D433),
    "italic Latin": (0x1D434, 0x1D467),
    "script capitals": (0x1D49C, 0x1D4B5),
    "italic Greek": (0x1D6FC, 0x1D71B),
}
SIGNS = (
    "ℎℓℬℰℱℋℐℒℳℛℂℕℙℚℝℤ𝔼𝕀𝕍𝟙𝟎𝟏"
    "±∓×÷·⋅∘∗⋆∙⊙⊗⊕−∖∞∂∇√∑∏∫∬⋃⋂∪∩∧∨¬∀∃∅⊤⊥′″†…⋯⋮⋱°"
    "≠≤≥≈≡∼≃≅∝≪≫≺≻⪯⪰≔∈∉⊂⊃⊆⊇∣∥‖←→↔↦⇐⇒⇔⟹⟺⌊⌋⌈⌉⟨⟩⏞⏟"
    "¯ˆ˜˙\u0302\u0303\u0304\u0305\u0307\u0308\u20d7\u00a0"
)


def main(original: str) -> None:
    font = TTFont(original, recalcTimestamp=False)
    # A prime is set as a superscript, and only a feature that Chromium does not apply would pick the form for that.
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap |= {ord("′"): "minute.st", ord("″"): "uni2033.st"}
    # Chromium applies this to single letters too, so that the subscript of a letter with a tail would hang low.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, desubroutinize=True))
    subsetter.populate(unicodes=[each for low, high in RANGES.values() for each in range(low, high + 1)], text=SIGNS)
    subsetter.subset(font)
    for number, name in {1: FAMILY, 3: POSTSCRIPT_NAME, 4: FAMILY, 6: POSTSCRIPT_NAME, 10: CHANGES}.items():
        font["name"].setName(name, number, 3, 1, 0x409)
    outlines = font["CFF "].cff
    outlines.fontNames = [POSTSCRIPT_NAME]
    outlines[0].FullName = outlines[0].FamilyName = FAMILY
    font.flavor = "woff2"
    font.save(TARGET)


if __name__ == "__main__":
    main(*sys.argv[1:])
