import { asText, type Filter } from "bloomery";
import { useState } from "preact/hooks";
import { quoted } from "../format.js";
import { useText } from "../language.js";
import { TextField } from "./controls.js";
import { Verdict } from "./meaning.js";
import { text } from "./text.js";

/** Lets the reader query a filter whose members the page does not know. */
export function KeyQuery({ filter, example }: { filter: Filter; example: string }) {
  const t = useText(text);
  const [typed, setTyped] = useState<string>();
  const key = typed ?? example;
  const maybe = asText(filter).mightContain(key);
  return (
    <div class="key-query">
      <TextField label={t.tryKey} value={key} onChange={setTyped} />
      <Verdict meaning={maybe ? "maybe" : "no"} title={maybe ? t.maybe : t.no}>
        {(maybe ? t.maybeBecause : t.noBecause)(quoted(key))}
      </Verdict>
    </div>
  );
}
