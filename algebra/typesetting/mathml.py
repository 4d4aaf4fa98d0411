"""Terms as MathML, which browsers typeset with no script and no download."""

from collections.abc import Iterator
from html import escape

from algebra.terms.tree import Term
from algebra.typesetting.boxes import RELATIONS, Box, Names, layout

_TAGS = {"row": "mrow", "fraction": "mfrac", "power": "msup", "subscript": "msub", "root": "msqrt"}
_PIECE = 18  # characters; a longer bracket or number is taken apart
_UNBROKEN = 8  # characters, after which a formula may go on in the next line. With a whole piece more, it fits a phone
_BREAKS = {*RELATIONS.values(), "⇒", "⇔", "+", "−", "⋅", ","}


def mathml(term: Term, names: Names | None = None) -> str:
    """One `<math>` element, or several in a row, since a browser breaks a line only between two of them."""
    pieces, length = [""], 0
    for box in _opened(layout(term, names)):
        pieces[-1] += _spelled(box)
        length += box.length
        ends = box.text in _BREAKS if box.kind in ("sign", "mark") else box.kind == "words" or _is_run(box)
        if length >= _UNBROKEN and ends:
            pieces, length = [*pieces, ""], 0
    return "<wbr>".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces if piece)


def _is_run(box: Box) -> bool:
    return box.kind == "number" and len(box.text) == _PIECE


def _opened(box: Box) -> Iterator[Box]:
    """The boxes from left to right, with long brackets and long numbers taken apart."""
    if box.kind == "row":
        for part in box.parts:
            yield from _opened(part)
    elif box.kind == "fence" and box.length > _PIECE:
        yield from (Box("mark", box.text[0]), *_opened(box.parts[0]), Box("mark", box.text[1]))
    elif box.kind == "number":
        yield from (Box("number", box.text[i : i + _PIECE]) for i in range(0, len(box.text), _PIECE))
    else:
        yield box


def _spelled(box: Box) -> str:
    text, parts = escape(box.text), [_spelled(part) for part in box.parts]
    match box.kind:
        case "number":
            return f"<mn>{text}</mn>"
        case "variable" | "function":
            return f"<mi>{text}</mi>"
        case "words":
            return f"<mtext>{text.replace(' ', '&#160;')}</mtext>"
        case "sign":
            return f'<mo form="infix" stretchy="false">{text}</mo>'
        case "mark":
            return f'<mo stretchy="false" lspace="0" rspace="{"0.2em" if text == "," else 0}">{text}</mo>'
        case "fence":
            grow = f'stretchy="{str(box.is_tall).lower()}" lspace="0" rspace="0"'
            return f"<mrow><mo {grow}>{box.text[0]}</mo>{parts[0]}<mo {grow}>{box.text[1]}</mo></mrow>"
        case "binomial":
            return f'<mrow><mo>(</mo><mfrac linethickness="0">{"".join(parts)}</mfrac><mo>)</mo></mrow>'
        case "big":
            tag = "munderover" if len(parts) == 2 else "munder"
            return f"<{tag}><mo>{text}</mo>{''.join(parts)}</{tag}>"
    return f"<{_TAGS[box.kind]}>{''.join(parts)}</{_TAGS[box.kind]}>"
