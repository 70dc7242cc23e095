"""Where the characters of non-Latin keyboards lie, so that shortcuts work on them too."""

_US = "`1234567890-= qwertyuiop[]\\ asdfghjkl;' zxcvbnm,./"

# The four rows of unshifted keys, in the order of `_US`. "_" is a key that types ASCII, or
# nothing by itself. An editor may show the Hebrew and Arabic rows from right to left.
LAYOUTS = {
    "Russian": "ё____________ йцукенгшщзхъ_ фывапролджэ ячсмитьбю_",
    "Ukrainian": "_____________ йцукенгшщзхїґ фівапролджє ячсмитьбю_",
    "Greek": "_____________ _ςερτυθιοπ___ ασδφγηξκλ__ ζχψωβνμ___",
    "Hebrew": "_____________ __קראטוןםפ___ שדגכעיחלךף_ זסבהנמצתץ_",
    "Arabic": "ذ____________ ضصثقفغعهخحجد_ شسيبلاتنمكط ئءؤرﻻىةوزظ",
    "Persian": "_۱۲۳۴۵۶۷۸۹۰__ ضصثقفغعهخحجچ_ شسیبلاتنمکگ ظطزرذدپو__",
    "Georgian": "_____________ ქწერტყუიოპ___ ასდფგჰჯკლ__ ზხცვბნმ___",
    "Thai": "_ๅ__ภถุึคตจขช ๆไำพะัีรนยบลฃ ฟหกดเ้่าสวง ผปแอิืทมใฝ",
    "Hindi": "ॊ१२३४५६७८९०_ृ ौैाीूबहगदजड़ॉ ोे्िुपरकतचट ॆंमनवलस__य",
}


def latin_key(character: str) -> str | None:
    """The unshifted US key in the place of `character`. None if unknown, or if layouts differ."""
    if len(character) != 1 or character.isascii():
        return None
    small = character.lower()
    keys = {
        key
        for layout in LAYOUTS.values()
        for typed, key in zip(layout, _US, strict=True)
        if typed == small
    }
    return keys.pop() if len(keys) == 1 else None
