import numpy as np
from onnx import numpy_helper

from spellgcn.engine.conversion import convert
from spellgcn.storage.folder import ModelFolder


def test_no_two_neighbouring_products_can_overflow_16_bits(tiny_model):
    model = ModelFolder.open(tiny_model)
    graph = convert(model.blueprint, model.all_weights(None)).graph
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    matrices = [constants[node.input[1]].astype(int) for node in graph.node if node.op_type == "MatMulIntegerToFloat"]
    largest = max(np.abs(matrix[0::2] + matrix[1::2]).max() for matrix in matrices)
    assert 127 <= largest <= np.iinfo(np.int16).max // 255
