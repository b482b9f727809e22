"""Running the networks with ONNX Runtime on a computer. A browser has `page/networks.js`."""

import os
from functools import cached_property
from typing import Any

from companion.photo.pixels import Array
from companion.photo.tickets.models import networks
from companion.photo.tickets.reading import Request


class Networks:
    """They hold their memory until this is dropped."""

    @cached_property
    def _sessions(self) -> dict[str, Any]:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it would report to its makers
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        return {
            name: onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
            for name, model in networks().items()
        }

    def run(self, request: Request) -> Array:
        answers: Array = self._sessions[request.network].run(None, {"x": request.values})[0]
        return answers
