"""What ends pqvp-synth with a message."""


class SynthesisError(Exception):
    pass


class LatchError(SynthesisError):
    pass
