"""A page's drawing taken apart into the things that it paints, and put together again with only some of them."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import pikepdf
from pikepdf import ContentStreamInstruction as Instruction
from pikepdf import Dictionary, Matrix, Name, Operator, Stream

from handbill.export.pdf.foreign.layers import Layers
from handbill.inputs.pictures import bare_jpeg

STATE, PATH, TEXT, IMAGE, FORM, SHADING = "state", "path", "text", "image", "form", "shading"
_BUILDS, _PAINTS = {"m", "l", "c", "v", "y", "h", "re", "W", "W*"}, {"S", "s", "f", "F", "f*", "B", "B*", "b", "b*"}
_SHOWS, _COLOURS = {"Tj", "TJ", "'", '"'}, {"g", "rg", "k", "cs", "sc", "scn"}
_RESOURCES = {"Tf": "/Font", "gs": "/ExtGState", "sh": "/Shading", "scn": "/Pattern", "SCN": "/Pattern"}
_FORM_KEYS = ("/BBox", "/Matrix", "/Group", "/PatternType", "/PaintType", "/TilingType", "/XStep", "/YStep")
_IMAGE_KEYS = "Type Subtype Width Height ColorSpace BitsPerComponent Intent ImageMask Mask Decode Interpolate SMask"
_IMAGE_KEYS += " SMaskInData Matte Length Filter DecodeParms"


def _said(operator: str, *operands: object) -> Any:
    return Instruction(list(operands), Operator(operator))  # type: ignore[arg-type]


@dataclass(eq=False)
class Step:
    kind: str
    instructions: list[Any]
    number: int = 0  # for what is painted
    target: Any = None  # an image, or a form's own `Drawing`
    hidden_from: Any = None  # for text on a hidden layer, which may still move other text: its way of being drawn


@dataclass(eq=False)
class Drawing:
    form: Any
    resources: Any
    steps: list[Step] = field(default_factory=list)
    numbers: set[int] = field(default_factory=set)  # of all that it paints, at any depth

    def placed(self, outer: Matrix | None = None) -> Iterator[tuple[Step, Matrix]]:
        """All that it paints, each with what takes it to the page."""
        matrices = [Matrix(self.form.get("/Matrix", Matrix())) @ (Matrix() if outer is None else outer)]
        for step in self.steps:
            operator = str(step.instructions[0].operator)
            if step.kind == FORM:
                yield from step.target.placed(matrices[-1])
            elif step.kind != STATE:
                yield step, matrices[-1]
            elif operator == "q":
                matrices.append(matrices[-1])
            elif operator == "Q" and len(matrices) > 1:
                matrices.pop()
            elif operator == "cm" and len(step.instructions[0].operands) == 6:
                matrices[-1] = Matrix(*step.instructions[0].operands) @ matrices[-1]


def _named(resources: Any, kind: str, name: object) -> Any:
    group = resources.get(kind) if isinstance(resources, Dictionary) else None
    return group.get(name) if isinstance(group, Dictionary) and isinstance(name, Name) else None


def _unpainted(step: Step) -> list[Any]:
    """What must stay of it, for the sake of what follows."""
    *built, last = step.instructions
    if step.kind == PATH and any(str(one.operator) in ("W", "W*") for one in built):
        return [*built, _said("n")]
    if step.kind == TEXT and str(last.operator) == '"':
        return [_said("Tw", last.operands[0]), _said("Tc", last.operands[1]), _said("T*")]
    return [_said("T*")] * (step.kind == TEXT and str(last.operator) == "'")


def _strip_image(image: Any) -> None:
    for key in [key for key in image.keys() if key[1:] not in _IMAGE_KEYS.split()]:  # noqa: SIM118
        del image[key]
    if re.fullmatch(rb"\[? ?(/\w+ )*/DCTDecode ?\]?", image.get("/Filter", Name.X).unparse(resolved=True)):
        filters = list(image.Filter)[:-1] if isinstance(image.Filter, pikepdf.Array) else []
        parameters = image.get("/DecodeParms")
        if filters:
            image.Filter = pikepdf.Array(filters)
        jpeg = image.read_bytes() if filters else image.read_raw_bytes()
        last = parameters[-1] if isinstance(parameters, pikepdf.Array) else parameters
        image.write(bare_jpeg(jpeg), filter=Name.DCTDecode, decode_parms=last)
    for mask in (image.get(key) for key in ("/SMask", "/Mask")):
        if isinstance(mask, Stream):
            _strip_image(mask)


class Drawings:
    """Those of one PDF. They lose their hidden layers, tags, descriptions and unused resources as they are read."""

    def __init__(self, pdf: Any) -> None:
        self._pdf, self._layers, self._numbers = pdf, Layers(pdf), count(1)
        self._read: dict[object, Drawing] = {}
        self._written: dict[object, Any] = {}
        self._stripped: set[object] = set()

    def read(self, form: Any, inherited: Any = None) -> Drawing:
        key = form.objgen if "/Resources" in form else object()
        if key not in self._read:
            drawing = Drawing(form, form.get("/Resources", inherited))
            for step in self._steps(drawing):
                drawing.steps.append(step)
                drawing.numbers |= step.target.numbers if step.kind == FORM else {step.number}
            self._read[key] = drawing
        return self._read[key]

    def _painting(self, instructions: list[Any], resources: Any) -> Step | None:
        last = instructions[-1]
        operator, target = str(last.operator), None
        if operator == "Do":
            target = _named(resources, "/XObject", next(iter(last.operands), None))
            if not isinstance(target, Stream) or self._layers.hide(target.get("/OC")):
                return None
            if target.get("/Subtype") == "/Form":
                return Step(FORM, instructions, 0, self.read(target, resources))
        kind = PATH if operator in _PAINTS else TEXT if operator in _SHOWS else SHADING if operator == "sh" else IMAGE
        return Step(kind, instructions, next(self._numbers), target)

    def _steps(self, drawing: Drawing) -> Iterator[Step]:
        built, hiding, modes = list[Any](), [False], list[object]([0])
        with warnings.catch_warnings(action="error"):  # of a drawing that breaks off
            instructions = pikepdf.parse_content_stream(drawing.form)
        for instruction in instructions:
            operator, operands = str(instruction.operator), instruction.operands
            if operator in _BUILDS:
                built.append(instruction)
            elif operator in ("BDC", "BMC"):
                layer = operands[1] if len(operands) == 2 and operands[0] == "/OC" else None
                hiding.append(
                    hiding[-1]
                    or self._layers.hide(
                        _named(drawing.resources, "/Properties", layer) if isinstance(layer, Name) else layer
                    )
                )
            elif operator == "EMC":
                hiding = hiding[:-1] or hiding
            elif operator == "n":
                yield from (Step(STATE, [one]) for one in _unpainted(Step(PATH, [*built, instruction])))
                built = []
            elif operator in _PAINTS or operator in _SHOWS or operator in ("Do", "sh", "INLINE IMAGE"):
                step = self._painting([*built * (operator in _PAINTS), instruction], drawing.resources)
                built = []
                if step and step.kind == TEXT and hiding[-1]:
                    step.hidden_from = modes[-1]
                elif step and hiding[-1]:
                    yield from (Step(STATE, [one]) for one in _unpainted(step))
                    continue
                yield from [step] if step else []
            elif operator not in ("MP", "DP"):
                changed = {"q": [*modes, modes[-1]], "Q": modes[:-1], "Tr": [*modes[:-1], *list(operands)[:1]]}
                modes = changed.get(operator, modes) or [0]
                yield Step(STATE, [instruction])

    def patterns(self, drawing: Drawing) -> Iterator[Drawing]:
        """Those that it fills shapes with, at any depth."""
        for step in drawing.steps:
            if step.kind == FORM:
                yield from self.patterns(step.target)
            elif str((first := step.instructions[0]).operator).lower() == "scn" and first.operands:
                pattern = _named(drawing.resources, "/Pattern", first.operands[-1])
                yield from [self.read(pattern)] if isinstance(pattern, Stream) else []

    def _resource(self, kind: str, found: Any) -> Any:
        """One that draws has resources of its own, which may be those of the whole document."""
        if kind == "/Pattern" and isinstance(found, Stream):
            return self.written(self.read(found))
        if found.objgen in self._stripped and found.is_indirect:
            return found
        self._stripped.add(found.objgen)
        if kind == "/XObject":
            _strip_image(found)
        elif kind == "/ExtGState" and isinstance(mask := found.get("/SMask"), Dictionary) and "/G" in mask:
            mask["/G"] = self.written(self.read(mask["/G"]))
        elif kind == "/Font" and "/CharProcs" in found and "/Resources" in found:
            glyphs = self._pdf.make_stream(b"\n".join(glyph.read_bytes() for _, glyph in found.CharProcs.items()))
            found.Resources = self.written(self.read(glyphs, found.Resources)).Resources
        return found

    def _finished(self, drawing: Drawing, instructions: list[Any], forms: dict[str, Any]) -> Any:
        resources = Dictionary()
        if isinstance(drawing.resources, Dictionary) and "/ColorSpace" in drawing.resources:
            resources.ColorSpace = drawing.resources.ColorSpace
        for instruction in instructions:
            kind = (_RESOURCES | {"Do": "/XObject"}).get(str(instruction.operator), "")
            for name in (name for name in instruction.operands if isinstance(name, Name)) if kind else ():
                found = _named(drawing.resources, kind, name)
                if isinstance(found, Dictionary | Stream) and _named(resources, kind, name) is None:
                    resources[kind] = resources.get(kind, Dictionary())
                    own = forms.get(str(name)) if kind == "/XObject" else None
                    resources[kind][name] = self._resource(kind, found) if own is None else own
        form = self._pdf.make_stream(pikepdf.unparse_content_stream(instructions), Resources=resources)
        for key in (key for key in _FORM_KEYS if key in drawing.form):
            form[key] = drawing.form[key]
        form.Type, form.Subtype = (Name.Pattern if "/PatternType" in form else Name.XObject), Name.Form
        return form

    def written(self, drawing: Drawing, without: frozenset[int] = frozenset()) -> Any:
        """As a form, which holds nothing of what it is `without`."""
        without &= drawing.numbers
        if (drawing, without) in self._written:
            return self._written[drawing, without]
        said, forms = list[Any](), {}
        groups, painted = list[int](), 0  # where each open q is, and where the last thing was painted
        for step in drawing.steps:
            first = step.instructions[0]
            if step.kind != STATE and step.number in without:
                said += _unpainted(step)
            elif step.hidden_from is not None:
                said += [_said("Tr", 3), first, _said("Tr", step.hidden_from)]
            else:
                said += step.instructions
            if step.kind == FORM:
                forms[str(first.operands[0])] = self.written(step.target, without)
            if step.kind != STATE and step.number not in without:
                painted = len(said)
            elif str(first.operator) == "q":
                groups.append(len(said) - 1)
            elif str(first.operator) == "Q" and groups and (start := groups.pop()) >= painted:
                del said[start:]  # it paints nothing, and its clip may be the shape of what it did
        self._written[drawing, without] = self._finished(drawing, said, forms)
        return self._written[drawing, without]

    def numbered(self, drawing: Drawing) -> Any:
        """As a form in which each thing is opaque, and has its number for a colour."""
        if drawing in self._written:
            return self._written[drawing]
        said, forms = list[Any](), {}
        for step in drawing.steps:
            operator = str(step.instructions[0].operator)
            if step.kind == FORM:
                forms[str(step.instructions[0].operands[0])] = self.numbered(step.target)
            elif (
                step.kind == SHADING or step.hidden_from is not None or operator.lower() in _COLOURS or operator == "gs"
            ):
                continue
            elif step.kind != STATE:
                colour = [round(level / 255, 5) for level in step.number.to_bytes(3, "big")]
                said += [_said("rg", *colour), _said("RG", *colour)]
            said += [_said("re", 0, 0, 1, 1), _said("f")] if step.kind == IMAGE else step.instructions
        form = self._written[drawing] = self._finished(drawing, said, forms)
        if "/Group" in form:
            del form["/Group"]
        return form
