"""Why a token got its sense."""

from .explaining import explain
from .results import Candidate, Clue, Explanation

__all__ = ["Candidate", "Clue", "Explanation", "explain"]
