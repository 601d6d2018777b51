"""Models of the matrix driver chips, after their data sheets' register descriptions."""


class Max7219:
    """A 16-bit shift register; a rising CS stores its low byte where bits 8 to 11 say."""

    def __init__(self) -> None:
        # Shut down, as at power-up. The rest is set badly, so that a driver must set it all.
        self.registers = bytearray(b"\xff" * 16)
        self.registers[0x0C] = self.registers[0x0F] = 0
        self._word = 0

    def shift(self, byte: int) -> int:
        """Clock a byte in, and return the one that DOUT passes to the next chip."""
        out = self._word >> 8
        self._word = (self._word << 8 | byte) & 0xFFFF
        return out

    def latch(self) -> None:
        if self._word >> 8 & 15:  # register 0 is the no-op
            self.registers[self._word >> 8 & 15] = self._word & 255

    def intensity(self) -> int:
        return self.registers[0x0A] & 15

    def rows(self) -> list[int]:
        """The segments lit for each of the eight digits."""
        registers = self.registers
        if registers[0x0F] & 1:  # display test
            return [0xFF] * 8
        if not registers[0x0C] & 1:  # shutdown
            return [0] * 8
        # A digit that is decoded shows a numeral's segments; all on stands in for those.
        digits = [0xFF if registers[0x09] >> row & 1 else registers[row + 1] for row in range(8)]
        return [digit if row <= registers[0x0B] & 7 else 0 for row, digit in enumerate(digits)]


class Ht16k33:
    """The high four bits of a message's first byte are the command."""

    def __init__(self) -> None:
        self._ram = bytearray(b"\xa5" * 16)  # undefined at power-up
        self._oscillator = self._display = False
        self._dimming = 15

    def receive(self, message: bytes) -> None:
        command, value = divmod(message[0], 16)
        if command == 0x0:
            for offset, byte in enumerate(message[1:]):
                self._ram[(value + offset) % 16] = byte
        elif command == 0x2:
            self._oscillator = bool(value & 1)
        elif command == 0x8:
            self._display = bool(value & 1)
        elif command == 0xE:
            self._dimming = value

    def intensity(self) -> int:
        return self._dimming

    def rows(self) -> list[int]:
        """The 16 outputs lit for each of the eight commons."""
        if not (self._oscillator and self._display):
            return [0] * 8
        return [self._ram[at] | self._ram[at + 1] << 8 for at in range(0, 16, 2)]
