"""A frozen transformer that gives each target a vector. Only this package needs the extra."""

from importlib.util import find_spec

from ..errors import SettingError

_LIBRARIES = ("onnxruntime", "onnx", "tokenizers", "safetensors", "huggingface_hub")

if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
    raise SettingError(
        f"The method 'contextual' needs {', '.join(missing)}. "
        'Run: pip install "spacy-nbwsd[contextual]"'
    )
