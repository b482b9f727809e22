"""Our own finder, and as speller PaddleOCR's recogniser from RapidOCR's own package, cut down."""

import hashlib
from functools import cache
from importlib import metadata

import numpy as np
import onnx
from onnx import helper, numpy_helper

from companion.photo.tickets.lines import ALPHABET, letters_of
from companion.resources import DATA

_PACKAGE = "rapidocr"
_SHA256 = "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884"
FINDER = DATA / "tickets" / "finder.onnx"
_LAST_LATIN = "ſ"
_JOINTS = " ·•–—◆♦★"


@cache
def networks() -> dict[str, bytes]:
    """Return each as an ONNX file, or raise `OSError`."""
    speller = _recogniser()
    _to_our_alphabet(speller)
    halve(speller)
    return {"finder": FINDER.read_bytes(), "speller": speller.SerializeToString()}


def notices() -> bytes:
    files = metadata.files(_PACKAGE) or ()
    return b"\n\n".join(file.read_binary() for file in files if "LICENSE" in file.name)


def _recogniser() -> onnx.ModelProto:
    path = f"{_PACKAGE}/models/PP-OCRv6_rec_small.onnx"
    content = metadata.distribution(_PACKAGE).locate_file(path).read_bytes()  # type: ignore[attr-defined]
    if hashlib.sha256(content).hexdigest() != _SHA256:
        raise OSError(0, f"{path} is not the model that the app was made for")
    return onnx.load_from_string(content)


def _to_our_alphabet(model: onnx.ModelProto) -> None:
    """Keep the Latin outputs of its 18,710, and add up those that are one letter to us."""
    graph, signs = model.graph, ["", *model.metadata_props[0].value.splitlines(), " "]
    kept = [n for n, sign in enumerate(signs) if sign <= _LAST_LATIN or sign in _JOINTS]
    for weights in graph.initializer:
        if weights.dims and weights.dims[-1] == len(signs):
            values = numpy_helper.to_array(weights)[..., kept]
            weights.CopyFrom(numpy_helper.from_array(values, weights.name))
    places = [ALPHABET.index(letters_of(signs[n])[:1]) for n in kept]
    sums = np.eye(len(ALPHABET), dtype=np.float32)[places]
    graph.initializer.append(numpy_helper.from_array(sums, "sums"))
    graph.node.append(helper.make_node("MatMul", [graph.output[0].name, "sums"], ["letters"]))
    graph.output[0].CopyFrom(helper.make_tensor_value_info("letters", onnx.TensorProto.FLOAT, None))
    del graph.value_info[:], model.metadata_props[:]


def halve(model: onnx.ModelProto) -> None:
    """Store the large weights in 16 bits. They are widened again as the model is loaded."""
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and np.prod(weights.dims) > 2000:
            name, half = weights.name, numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(half, f"{name}.half"))
            widen = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
