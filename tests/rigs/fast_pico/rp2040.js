// The chip of a Pico and a Pico W, on rp2040js.

import { RP2040, USBCDC } from "rp2040js";
import { Chip, nameOf } from "./chip.js";

const FLASH_START = 0x10000000;
const FLASH_CALLS = ["RE", "RP", "IF", "EX", "FC"];

export class Rp2040 extends Chip {
  static FLASH_BYTES = 2 << 20;

  constructor(flash, bootrom) {
    const mcu = new RP2040();
    mcu.loadBootrom(bootrom);
    super(mcu, flash);
    this.core = mcu.core;
    this.core.PC = FLASH_START;
    this.serial = new USBCDC(mcu.usbCtrl);
    this.watchdog = mcu.peripherals[0x40058];
    this.pinBlocks = [mcu.peripherals[0x40014], mcu.peripherals[0x4001c]];

    // An entry of the ROM's table is a name and an address.
    const rom = new Uint16Array(mcu.bootrom.buffer);
    const addresses = {};
    for (let entry = rom[0x14 / 2] / 2; rom[entry]; entry += 2) {
      if (FLASH_CALLS.includes(nameOf(rom[entry]))) addresses[nameOf(rom[entry])] = rom[entry + 1];
    }
    const call = this.trapFlashCalls(addresses);
    mcu.onBreak = (trap) => call(trap, this.core.registers);
  }

  execute() {
    return this.core.executeInstruction();
  }

  divider(machine) {
    return machine.clockDivInt + machine.clockDivFrac / 256;
  }

  nextAddress(machine) {
    return machine.pc;
  }

  step(machine) {
    machine.cycles = 0;
    machine.step();
    return machine.cycles;
  }
}
