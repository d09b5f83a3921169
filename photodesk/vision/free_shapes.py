"""This module lets an ONNX model that declares one size of picture take any.

The onnx package could do it, but takes most of a second to load in each process. Protobuf passes on the
fields that it is not told of, so only the way to the shapes is described here.
"""

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

_Field = descriptor_pb2.FieldDescriptorProto
# Each message's fields, with their numbers in ONNX's format and their messages.
_MESSAGES = {
    "Model": {"graph": (7, "Graph")},
    "Graph": {"input": (11, "Value"), "output": (12, "Value"), "value_info": (13, "Value")},
    "Value": {"type": (2, "Type")},
    "Type": {"tensor": (1, "Tensor")},
    "Tensor": {"shape": (2, "Shape")},
    "Shape": {},
}


def without_shapes(serialized: bytes) -> bytes:
    file = descriptor_pb2.FileDescriptorProto(name="shapes")
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for field, (number, kind) in fields.items():
            label = _Field.LABEL_REPEATED if kind == "Value" else _Field.LABEL_OPTIONAL
            message.field.add(
                name=field, number=number, label=label, type=_Field.TYPE_MESSAGE, type_name=kind
            )
    (pool := descriptor_pool.DescriptorPool()).Add(file)
    model = message_factory.GetMessageClass(pool.FindMessageTypeByName("Model")).FromString(serialized)
    for end in (*model.graph.input, *model.graph.output):
        end.type.tensor.ClearField("shape")
    model.graph.ClearField("value_info")
    return bytes(model.SerializeToString())
