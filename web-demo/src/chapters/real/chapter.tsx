import { useText } from "../../language.js";
import type { Chapter } from "../../page/chapter.js";
import { Code } from "../../widgets/code.js";
import { Paragraphs } from "../../widgets/prose.js";
import { OwnList } from "./own-list.js";
import { SignUp } from "./sign-up.js";
import "./style.css";
import { text } from "./text.js";

const CONFIG_CODE = `import bloomery from "bloomery/vite";

const disposable = {
  lists: [
    "node_modules/disposable-email-domains/index.json",
    "node_modules/disposable-email-domains/wildcard.json",
  ],
  keys: "domain",
  dropPublicSuffixes: true,
};

export default { plugins: [bloomery({ disposable })] };`;

const FORM_CODE = `import { asText } from "bloomery/query";
import loadDisposable from "virtual:bloomery/disposable";

export async function looksDisposable(email) {
  const domains = asText(await loadDisposable());
  return domains.mightContain(email);
}`;

function Real() {
  const { form, own } = useText(text);
  return (
    <>
      <SignUp />
      <Code label={form.config} code={CONFIG_CODE} />
      <Code label={form.code} code={FORM_CODE} />
      <h3>{own.title}</h3>
      <Paragraphs texts={own.intro} />
      <OwnList />
    </>
  );
}

export const real: Chapter = { id: "real", text, Body: Real, manual: "lists" };
