import { useMemo } from "preact/hooks";
import { useText } from "../../language.js";
import type { Chapter } from "../../page/chapter.js";
import { Paragraphs } from "../../widgets/prose.js";
import { Comparison } from "./comparison.js";
import { Lookup } from "./lookup.js";
import { solve } from "./model.js";
import { Solver } from "./solver.js";
import "./style.css";
import { text } from "./text.js";

function Smaller() {
  const { lookup, comparison } = useText(text);
  const steps = useMemo(solve, []);
  return (
    <>
      <Solver steps={steps} />
      <h3>{lookup.title}</h3>
      <Paragraphs texts={lookup.intro} />
      <Lookup solution={steps.at(-1)!.values} />
      <h3>{comparison.title}</h3>
      <Paragraphs texts={comparison.intro} />
      <Comparison />
    </>
  );
}

export const smaller: Chapter = { id: "smaller", text, Body: Smaller };
