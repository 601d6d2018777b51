"""Both ends of the protocol of mms, the micromouse simulator: our mouse, and the arena."""
