"""This package fetches, prepares and runs the models that look at pixels.

Only this package may import onnxruntime and the hub's client. Both report to their makers unless they
are told otherwise before they load, so they are told here, which covers every process that uses them.
"""

import os

NO_TELEMETRY = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # The hub's optional Xet client would keep logs and a cache outside photodesk's folders.
    "HF_HUB_DISABLE_XET": "1",
}
os.environ.update(NO_TELEMETRY)
