import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import * as board from "../board/board";
import type { NamedMaze } from "../board/calls";
import { catalogue } from "../catalogue";
import { Button, FileButton, Text, Tick } from "../controls";
import "../board/board.css";
import { choices } from "../state/choices";
import { readMaze } from "../state/documents";
import { isChanging, mazeName, plan } from "../state/maze";
import { complain } from "../state/notice";
import { PanelChoice } from "./fields";

const storesThisMaze = signal<boolean | null>(null); // by default, if it is the user's own
const moreMazes = signal<NamedMaze[]>([]);
const replacesMazes = signal(false);
const keepsPanel = signal(false);

const set =
  <Value,>(target: { value: Value }) =>
  (value: Value) => {
    target.value = value;
  };

async function addMazes(files: File[]) {
  for (const file of files) {
    const read = await readMaze(file);
    moreMazes.value = [...moreMazes.value, { name: read.name, token: read.plan.token }];
  }
}

function portName(port: SerialPort) {
  const { usbVendorId, usbProductId = 0 } = port.getInfo();
  const hex = (id: number) => id.toString(16).toUpperCase().padStart(4, "0");
  return usbVendorId ? `USB ${hex(usbVendorId)}:${hex(usbProductId)}` : "a serial port";
}

function Result({ task }: { task: typeof board.task.value }) {
  const result = board.result.value?.task === task ? board.result.value : null;
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (result) place.current?.scrollIntoView({ block: "nearest" });
  }, [result]);
  return (
    <div ref={place} role="status" aria-label={`Result of ${task}`}>
      {board.task.value === task && <progress aria-label="Working" value={board.progress.value} />}
      <ul class="reasons sentences">
        {result?.lines.map((line, index) => (
          <li key={line} class={result.isError ? "bad" : index ? "" : "good"}>
            {line}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Wiring() {
  const { wiring, supply } = board.wiring.value;
  return (
    <>
      <div class="fields lead">
        <PanelChoice />
        <Text
          label="Supply, mA"
          placeholder={`${catalogue.usbMa} (USB)`}
          value={supply}
          onChange={(supply) => board.setWiring({ supply })}
        />
      </div>
      <p class="hint">
        The LEDs never draw more than the supply. Raise it only if the panel has one of its own.
      </p>
      <details open={Boolean(wiring)}>
        <summary>Panel file, for other pins or wiring</summary>
        <textarea
          class="code"
          aria-label="Panel file"
          placeholder="pin = 2"
          spellcheck={false}
          value={wiring}
          onInput={(event) => board.setWiring({ wiring: event.currentTarget.value })}
        />
      </details>
    </>
  );
}

function Unable() {
  return (
    <>
      <h2>This browser cannot flash a board</h2>
      <p>
        Flashing needs Web Serial, and WebAssembly that can wait for it. Chrome and Edge have both
        from version 137, on a computer or a Chromebook, for a page on HTTPS or on your own
        computer.
      </p>
      <p>
        Everything else in the studio works here. You can also save your maze and solver, and give
        them to <code>glowmaze flash</code>.
      </p>
    </>
  );
}

function Able() {
  useEffect(() => {
    board.findAllowed();
    board.boardPython.start().catch(complain);
  }, []);
  const port = board.port.value;
  const task = board.task.value;
  const cannot = !port || Boolean(task) || isChanging.value;
  const { theme, builder, solver, maze } = choices.value;
  const storesThis = storesThisMaze.value ?? Boolean(maze);
  const install = () => {
    const own = storesThis && plan.value ? [{ name: mazeName.value, token: plan.value.token }] : [];
    board.install([...own, ...moreMazes.value], !replacesMazes.value, keepsPanel.value);
  };
  return (
    <ol class="steps">
      <li>
        <h3>Connect</h3>
        <div class="row">
          <Button isMain={!port} disabled={Boolean(task)} onClick={board.connect}>
            {port ? "Choose another" : "Connect a board"}
          </Button>
          <p class="hint">{port ? `Connected: ${portName(port)}` : "It needs MicroPython."}</p>
        </div>
      </li>
      <li>
        <h3>Install</h3>
        {!keepsPanel.value && <Wiring />}
        <div>
          <Tick
            label="Keep the board's own panel settings"
            value={keepsPanel.value}
            onChange={set(keepsPanel)}
          />
          <Tick
            label={`Store this maze, ${mazeName.value}`}
            value={storesThis}
            onChange={set(storesThisMaze)}
          />
          {moreMazes.value.map((each) => (
            <Tick
              key={each}
              label={`Store ${each.name}`}
              value
              onChange={() => {
                moreMazes.value = moreMazes.value.filter((other) => other !== each);
              }}
            />
          ))}
          <Tick
            label="Remove the mazes that the board has"
            value={replacesMazes.value}
            onChange={set(replacesMazes)}
          />
        </div>
        <p class="hint">
          It gets the {theme} theme, the {builder} builder and{" "}
          {solver ? <strong>{solver}</strong> : "all our solvers"}. With no stored maze it makes new
          ones. Your main.py is kept as a backup.
        </p>
        <div class="row">
          <Button isMain={Boolean(port)} disabled={cannot} onClick={install}>
            Install
          </Button>
          <FileButton multiple onFiles={(files) => addMazes(files).catch(complain)}>
            More mazes
          </FileButton>
        </div>
        <Result task="install" />
      </li>
      <li>
        <h3>Check it</h3>
        <div class="row">
          {task === "run" ? (
            <Button onClick={board.stopRun}>Stop</Button>
          ) : (
            <Button disabled={cannot} onClick={board.run}>
              Run this maze
            </Button>
          )}
          <Button disabled={cannot} onClick={board.calibrate}>
            Calibrate
          </Button>
        </div>
        <p class="hint">
          A run is mirrored here, and verified. If the LEDs look scrambled, calibrate.
        </p>
        <Result task="run" />
        <Result task="calibrate" />
      </li>
    </ol>
  );
}

export function Flash() {
  return board.canFlash ? <Able /> : <Unable />;
}
