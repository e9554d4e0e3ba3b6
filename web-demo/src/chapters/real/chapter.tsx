import { useText } from "../../language.js";
import type { Chapter } from "../../page/chapter.js";
import { Code } from "../../widgets/code.js";
import { Paragraphs } from "../../widgets/prose.js";
import { OwnList } from "./own-list.js";
import { SignUp } from "./sign-up.js";
import "./style.css";
import { text } from "./text.js";

const FORM_CODE = `// vite.config.js, with bloomery from "bloomery/vite"
plugins: [bloomery({
  disposable: {
    lists: ["index.json", "wildcard.json"],
    keys: "domain",
    dropPublicSuffixes: true,
  },
})]

// The form
import { asText } from "bloomery/query";
import loadDisposable from "virtual:bloomery/disposable";

asText(await loadDisposable()).mightContain(email);`;

function Real() {
  const { form, own } = useText(text);
  return (
    <>
      <SignUp />
      <Code label={form.code} code={FORM_CODE} />
      <h3>{own.title}</h3>
      <Paragraphs texts={own.intro} />
      <OwnList />
    </>
  );
}

export const real: Chapter = { id: "real", text, Body: Real };
