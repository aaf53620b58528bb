import subprocess
import sys

_SCRIPT = """
import sys
# None in sys.modules makes an import fail, as if the package were not installed.
sys.modules.update(dict.fromkeys(["onnxruntime", "onnx", "tokenizers", "safetensors"]))
from spacy_nbwsd.cli import main
assert main(["tag", "--text", "the river bank"]) == 0
assert "huggingface_hub" not in sys.modules
sys.exit(main(["tag", "--text", "the river bank", "--method", "contextual"]))
"""


def test_only_the_contextual_method_needs_the_extra():
    result = subprocess.run([sys.executable, "-c", _SCRIPT], capture_output=True, text=True)
    assert result.returncode == 1
    assert "bank" in result.stdout
    (message,) = result.stderr.splitlines()
    assert message.endswith('pip install "spacy-nbwsd[contextual]"')
