"""Cuts Noto Sans CJK down to NotoSansCJK-Cut.otf: python3 cut.py NotoSansCJK-Regular.ttc"""

import sys

from fontTools import subset
from fontTools.ttLib import TTFont


def characters(encoding, leads, trails):
    found = set()
    for lead in leads:
        for trail in trails:
            try:
                found.update(map(ord, bytes([lead, trail]).decode(encoding)))
            except UnicodeDecodeError:
                pass
    return found


high = range(0xA1, 0xFF)
low = range(0x40, 0xFF)
# JIS X 0208 (levels 1 and 2) and the common half of Big5 keep both their Japanese and Chinese forms.
both = characters("euc_jp", high, high) | characters("big5", range(0xA1, 0xC7), low)
chinese = characters("gb2312", high, high) | characters("big5", range(0xA1, 0xFA), low)
wanted = both | chinese
for first, last in [
    (0x20, 0x7E),  # ASCII
    (0x2190, 0x21FF),  # arrows
    (0x2460, 0x2473),  # circled numbers
    (0x25A0, 0x27BF),  # shapes, symbols and dingbats
    (0x3000, 0x30FF),  # punctuation and kana
    (0xFF01, 0xFF9F),  # full-width and half-width forms
]:
    wanted |= set(range(first, last + 1))

options = subset.Options()
options.layout_features = ["locl"]
options.layout_scripts = ["DFLT"] + [f"{s}.{l}" for s in ("hani", "kana") for l in ("dflt", "JAN", "ZHS")]
options.hinting = False
options.notdef_outline = True
options.name_IDs = ["*"]
options.drop_tables += ["vhea", "vmtx", "VORG", "BASE", "DSIG"]
font = TTFont(sys.argv[1], fontNumber=0, recalcTimestamp=False, recalcBBoxes=False)

gsub = font["GSUB"].table
han = next(record.Script for record in gsub.ScriptList.ScriptRecord if record.ScriptTag == "hani")
system = next(record.LangSys for record in han.LangSysRecord if record.LangSysTag == "ZHS ")
features = [gsub.FeatureList.FeatureRecord[index] for index in system.FeatureIndex]
lookups = [gsub.LookupList.Lookup[i] for f in features if f.FeatureTag == "locl" for i in f.Feature.LookupListIndex]
forms = [getattr(table, "ExtSubTable", table).mapping for lookup in lookups for table in lookup.SubTable]
glyphs = font.getBestCmap()
for mapping in forms:
    # A character that only Chinese uses keeps only its Chinese form, and the reverse.
    for code in chinese - both:
        for table in font["cmap"].tables:
            if table.isUnicode() and code in table.cmap:
                table.cmap[code] = mapping.get(table.cmap[code], table.cmap[code])
    for code in both - chinese:
        mapping.pop(glyphs.get(code), None)

subsetter = subset.Subsetter(options)
subsetter.populate(unicodes=wanted)
subsetter.subset(font)
font.save("NotoSansCJK-Cut.otf")
