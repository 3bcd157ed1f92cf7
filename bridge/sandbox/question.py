"""What the page asks when it has time. No question changes the fight, or goes into its log."""

from bridge.inputs.models import Json, Model
from bridge.sandbox.fight import Fight


class Question(Model):
    def answer(self, fight: Fight) -> Json:
        raise NotImplementedError
