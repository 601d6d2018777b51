/** The fields and buttons that the panes share. */

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

export type Option<Value = string> = readonly [value: Value, label: string];

export const named = (names: string[]) => names.map((name): Option => [name, name]);
export const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
export const counted = (count: number | string, noun: string) =>
  `${count} ${noun}${String(count) === "1" ? "" : "s"}`;

interface FieldProps<Value = string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  disabled?: boolean;
}

export function Select({ label, options, onChange, ...rest }: FieldProps & { options: Option[] }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} {...rest} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** It reports a value once that is whole, and a redraw leaves half-typed text alone. */
export function Text({ label, value, onChange, ...rest }: FieldProps & { placeholder?: string }) {
  const id = useId();
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        spellcheck={false}
        {...rest}
        value={typed ?? value}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
        }}
        onChange={(event) => {
          setTyped(null);
          onChange(event.currentTarget.value.trim());
        }}
      />
    </div>
  );
}

export function Tick({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

export function Segments<Value extends string>(
  props: FieldProps<Value> & { options: Option<Value>[] },
) {
  return (
    <fieldset class="segments" aria-label={props.label}>
      {props.options.map(([value, text]) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Button(props: {
  children: ComponentChildren;
  onClick: () => unknown;
  isMain?: boolean;
  disabled?: boolean;
}) {
  return (
    <button
      type="button"
      class={props.isMain ? "button main" : "button"}
      disabled={props.disabled}
      onClick={() => props.onClick()}
    >
      {props.children}
    </button>
  );
}

export function FileButton(props: {
  children: string;
  onFiles: (files: File[]) => void;
  multiple?: boolean;
}) {
  return (
    <label class="button">
      {props.children}
      <input
        class="unseen"
        type="file"
        multiple={props.multiple}
        onChange={({ currentTarget }) => {
          props.onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = ""; // so that the same file can be chosen again
        }}
      />
    </label>
  );
}
