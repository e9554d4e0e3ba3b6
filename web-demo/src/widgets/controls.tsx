import { useId } from "preact/hooks";

interface Control<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface ChoiceProps<Value> extends Control<Value> {
  options: readonly Value[];
  format: (value: Value) => string;
}

export function Choice<Value>({ label, value, onChange, options, format }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map((option) => (
          <label>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {format(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SelectProps extends Control<string> {
  /** Each value, and its name. */
  options: [value: string, name: string][];
}

export function Select({ label, value, onChange, options }: SelectProps) {
  const id = useId();
  return (
    <div class="field">
      <label class="label" for={id}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, name]) => (
          <option value={option}>{name}</option>
        ))}
      </select>
    </div>
  );
}

export function Checkbox({ label, value, onChange }: Control<boolean>) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface SliderProps extends Control<number> {
  min: number;
  max: number;
  step?: number;
  /** The value in words. */
  shown: string;
}

export function Slider({ label, value, onChange, shown, ...limits }: SliderProps) {
  const id = useId();
  return (
    <div class="field">
      <div class="label">
        <label for={id}>{label}</label> <b aria-hidden="true">{shown}</b>
      </div>
      <input
        id={id}
        type="range"
        {...limits}
        value={value}
        aria-valuetext={shown}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

interface TextFieldProps extends Control<string> {
  inputMode?: "email";
  error?: string;
  /** Selects the text on focus and on Enter, so that typing starts a new value. */
  autoSelect?: boolean;
}

export function TextField({
  label,
  value,
  onChange,
  inputMode,
  error,
  autoSelect,
}: TextFieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label class="label" for={id}>
        {label}
      </label>
      <input
        id={id}
        type="text"
        inputMode={inputMode}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={value}
        aria-invalid={error !== undefined}
        aria-describedby={error && `${id}-error`}
        onInput={(event) => onChange(event.currentTarget.value)}
        onFocus={(event) => autoSelect && event.currentTarget.select()}
        onKeyDown={(event) => {
          // While an input method is open, Enter only confirms its text.
          if (autoSelect && event.key === "Enter" && !event.isComposing)
            event.currentTarget.select();
        }}
      />
      {error && (
        <span id={`${id}-error`} class="field-error" role="alert">
          {error}
        </span>
      )}
    </div>
  );
}

interface ButtonProps {
  onClick: () => void;
  children: string;
  primary?: boolean;
  /** Unlike `disabled`, this leaves the keyboard's focus where it is. */
  unavailable?: boolean;
}

export function Button({ onClick, children, primary, unavailable }: ButtonProps) {
  return (
    <button
      type="button"
      class={primary ? "primary" : undefined}
      aria-disabled={unavailable}
      onClick={unavailable ? undefined : onClick}
    >
      {children}
    </button>
  );
}
