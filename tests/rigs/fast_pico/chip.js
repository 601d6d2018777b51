// What both emulators lack: flash that can be written, PIO that keeps time, and quick pin levels.

const RAM_START = 0x20000000;
const SECTOR = 4096;
const ERASE_NS = 45e6; // a sector of a W25Q16, typically
const PROGRAM_NS = 400e3 / 256; // a byte
const PIO0 = 6; // a pin's function
const PINS = 30;

/** Call `then` with the offset after every write to a block of registers. */
export function afterWrite(block, then) {
  const write = block.writeUint32.bind(block);
  block.writeUint32 = (offset, value, core) => {
    write(offset, value, core);
    then(offset, value);
  };
}

/**
 * A subclass gives what differs between the emulators: `core`, `serial`, `watchdog`, `pinBlocks`,
 * `execute()` for the processor, and `divider()`, `nextAddress()` and `step()` for a state machine.
 */
export class Chip {
  flashWrites = 0;

  constructor(mcu, flash) {
    this.mcu = mcu;
    mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
    mcu.flash.set(flash);
    const pio = mcu.pio[0];
    pio.run = () => {};
    for (const machine of pio.machines) keepTime(this, machine);
    // This is slow, and it follows every word that a machine takes.
    const checkInterrupts = pio.checkInterrupts.bind(pio);
    pio.checkInterrupts = () => pio.irq0IntEnable | pio.irq1IntEnable && checkInterrupts();
  }

  run(nanos) {
    const { core } = this;
    const { clock } = this.mcu;
    const end = clock.nanos + nanos;
    const cycle = 1e9 / this.mcu.clkSys;
    while (clock.nanosCounter < end) {
      if (core.waiting) {
        const due = clock.nextAlarm ? Math.min(clock.nextAlarm.nanos, end) : end;
        clock.tick(due - clock.nanosCounter);
      } else {
        clock.tick(this.execute() * cycle);
      }
    }
  }

  /**
   * Turn the boot ROM's flash functions into a breakpoint and a return, and give the handler of
   * those breakpoints. `addresses` has the functions by their two-letter names.
   */
  trapFlashCalls(addresses) {
    const { mcu } = this;
    const calls = {
      RE: (at, count) => {
        mcu.flash.fill(0xff, at, at + count);
        mcu.clock.tick((count / SECTOR) * ERASE_NS);
      },
      RP: (at, data, count) => {
        for (let index = 0; index < count; index++) {
          mcu.flash[at + index] &= mcu.sram[data - RAM_START + index];
        }
        mcu.clock.tick(count * PROGRAM_NS);
        this.flashWrites++;
      },
    };
    const names = Object.keys(addresses);
    const rom = new Uint16Array(mcu.bootrom.buffer);
    names.forEach((name, trap) => rom.set([0xbe00 | trap, 0x4770], addresses[name] >> 1));
    return (trap, registers) => calls[names[trap]]?.(...registers);
  }

  /**
   * `onPins` is called with the levels of all pins, whenever one may have changed.
   * A pin that nothing drives follows its pull, and after a reset that is down.
   */
  watchPins(onPins) {
    const { mcu } = this;
    const pio = mcu.pio[0];
    const pins = mcu.gpio.slice(0, PINS);
    let ofPio = 0;
    let others = 0;
    pio.checkChangedPins = () => onPins((pio.pinValues & ofPio) | others);
    const survey = () => {
      ofPio = others = 0;
      for (const pin of pins) {
        if (!pin.outputEnable) others |= pin.pullupEnabled << pin.index;
        else if (pin.functionSelect === PIO0) ofPio |= 1 << pin.index;
        else others |= pin.outputValue << pin.index;
      }
      pio.checkChangedPins();
    };
    afterWrite(mcu.sio, (offset) => offset >= 0x10 && offset < 0x50 && survey()); // levels, directions
    afterWrite(pio, (offset) => offset >= 0xc8 && survey()); // instructions that the CPU sends
    for (const block of this.pinBlocks) afterWrite(block, survey); // functions and pulls
  }
}

/** The two-letter name of an entry in the boot ROM's table. */
export const nameOf = (tag) => String.fromCharCode(tag & 255, tag >> 8);

/** Step a state machine from the chip's clock, with its divider and delays. */
function keepTime(chip, machine) {
  const { mcu } = chip;
  const { pio } = machine;
  let enabled = false;
  let stepping = false;
  const wait = (cycles) => alarm.schedule((cycles * chip.divider(machine) * 1e9) / mcu.clkSys);
  const alarm = mcu.clock.createAlarm(() => {
    alarm.scheduled = false;
    const at = chip.nextAddress(machine);
    let cycles = 0;
    // A `jmp x--` to itself only counts, so it is done in one go.
    if ((pio.instructions[at] & 0xe0ff) === (0x40 | at)) {
      const delay = (pio.instructions[at] >> 8) & (31 >> machine.sidesetCount);
      cycles = machine.x * (1 + delay);
      machine.x = 0;
    }
    stepping = true;
    cycles += chip.step(machine);
    stepping = false;
    pio.checkChangedPins();
    if (!machine.waiting) wait(cycles);
  });

  const checkWait = machine.checkWait.bind(machine);
  machine.checkWait = () => {
    if (!enabled || !machine.waiting) return;
    checkWait();
    if (!machine.waiting && !stepping) wait(1 + Math.max(0, machine.waitDelay));
  };
  const inherited = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(machine), "enabled");
  Object.defineProperty(machine, "enabled", {
    get: () => enabled,
    set(value) {
      if (value && !enabled) wait(1);
      if (!value) alarm.cancel();
      enabled = value;
      inherited?.set.call(machine, value);
    },
  });

  // The SDK empties the FIFOs by changing how they are joined.
  const write = machine.writeUint32.bind(machine);
  machine.writeUint32 = (offset, value) => {
    const joined = machine.shiftCtrl >>> 30;
    write(offset, value);
    if (machine.shiftCtrl >>> 30 !== joined) {
      machine.txFIFO.reset();
      machine.updateDMATx();
    }
  };
}
