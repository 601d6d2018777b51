"""Sets up the PIO programs and the DMA that refresh a HUB75 panel.

Nothing that lasts refers to this module, so a board can drop it once the panel is running.
"""

from array import array

from glowmaze_core.compat import const

from .hub75_bus import ADDRESS_PINS, BITS, COLOUR_PINS, PINS, Connector, DmaLoop, Refresh

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    # The assembler puts these among the module's names while it reads a program.
    from rp2.asm_pio import (
        block,
        irq,
        jmp,
        label,
        mov,
        nop,
        out,
        pins,
        pull,
        wait,
        wrap_target,
        x,
        x_dec,
        y,
    )  # fmt: skip

_PIO_HZ = const(25_000_000)  # two cycles a column
_TX_FIFO = 0x50200010  # of the first state machine, on the RP2040 and the RP2350 alike
# As side-set bits. OE is active low.
_CLK = const(1)
_LAT = const(2)
_DARK = const(4)


def start_refresh(keys: "dict[str, Any]", columns: int, rows: int) -> Refresh:
    """Claim the pins. The panel stays dark until the first buffer is written."""
    import machine
    import rp2

    connector = Connector(keys, columns)
    if keys["chip"] == "fm6126a":  # full current, and outputs on
        connector.shift(0x7FFF, 11)
        connector.shift(0x0040, 12)
    connector.shift(0, 0)

    first, states = _pin_range(keys, ADDRESS_PINS)
    levels = [1 << keys["oe"]]  # the range of address pins may take in OE, which must stay high
    for name in ADDRESS_PINS:
        levels += [level | 1 << keys[name] for level in levels]
    addresses = array("I", [level >> first for level in levels[:rows] for _ in range(BITS)])
    program = rp2.asm_pio(out_init=states)(_send_addresses)
    row_loop = _dma_loop(1, program, rows * BITS, out_base=machine.Pin(first))

    first, states = _pin_range(keys, COLOUR_PINS)
    program = rp2.asm_pio(
        out_init=states,
        sideset_init=_pin_range(keys, ("clk", "oe"))[1],
        out_shiftdir=rp2.PIO.SHIFT_RIGHT,
        autopull=True,
    )(_send_records)
    bases = {"out_base": machine.Pin(first), "sideset_base": machine.Pin(keys["clk"])}
    record_loop = _dma_loop(0, program, rows * BITS * (columns // 4 + 1), **bases)
    record_loop.machine.put(columns - 1)
    return Refresh(connector, record_loop, row_loop, addresses)


def _pin_range(keys: "dict[str, Any]", names: tuple[str, ...]) -> "tuple[int, Any]":
    """The first pin of the range that holds these pins, and the first state of each in it.

    A pin in the range that is not the panel's stays an input.
    """
    from rp2 import PIO

    numbers = [keys[name] for name in names]
    states = {keys[name]: PIO.OUT_LOW for name in PINS} | {keys["oe"]: PIO.OUT_HIGH}
    first = min(numbers)
    return first, [states.get(pin, PIO.IN_LOW) for pin in range(first, max(numbers) + 1)]


def _dma_loop(number: int, program: "Any", words: int, **bases: "Any") -> DmaLoop:
    import rp2

    loop = DmaLoop(rp2.StateMachine(number, program, freq=_PIO_HZ, **bases), program)
    feed, restart = loop.feed, loop.restart
    # Before MicroPython 1.26, an RP2350 has wrong defaults for the ring and for chain_to.
    # A channel that chains to itself starts no other.
    always = {"inc_write": False, "ring_size": 0, "ring_sel": False, "chain_to": restart.channel}
    control = feed.pack_ctrl(treq_sel=number, **always)
    feed.config(write=_TX_FIFO + 4 * number, count=words, ctrl=control)
    control = restart.pack_ctrl(inc_read=False, **always)
    restart.config(read=loop.next_address, write=feed.registers[15:], count=1, ctrl=control)
    return loop


def _send_records() -> None:
    """A PIO program. OE is low only in a counted loop, so a wait for data is always dark."""
    out(y, 32).side(_DARK)  # the columns, less one
    wrap_target()
    irq(block, 4).side(_DARK)  # for the next address
    mov(x, y).side(_DARK)
    label("column")
    out(pins, 8).side(_DARK)
    jmp(x_dec, "column").side(_DARK | _CLK)
    out(x, 16).side(_DARK)
    nop().side(_DARK | _LAT).delay(1)
    nop().side(_DARK)
    label("lit")
    jmp(x_dec, "lit").side(0)
    out(x, 16).side(_DARK)
    label("dark")
    jmp(x_dec, "dark").side(_DARK)


def _send_addresses() -> None:
    """A second program, as a state machine has only one range of pins for its data."""
    pull()
    wait(1, irq, 4)  # type: ignore[arg-type]
    out(pins, 32)
