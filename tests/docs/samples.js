// The code samples of a Markdown page, made fit to run.
import { readFileSync } from "node:fs";

// These work on the checkout or install the package: `npm test` has done as much to get here, and
// CI or the tutorial's tests do the rest.
const SET_UP =
  /^npm (install (bloomery|--save-dev disposable-email-domains)|start|test|run \S+)\b.*$/gm;

/** `expression; // true` becomes a check that it is. */
const withChecks = (code) =>
  code.replace(
    /^(?:console\.log(?=\())?(\S.*); \/\/ (true|false)\b.*$/gm,
    (line, expression, expected) =>
      `if ((${expression}) !== ${expected}) throw new Error(${JSON.stringify(line)});`,
  );

/** Each sample as `{ runner, code }`, in order. Blocks of data and pseudocode are not samples. */
export function samplesOf(path) {
  const blocks = [...readFileSync(path, "utf8").matchAll(/^```(.*)\n([^]*?)^```$/gm)];
  return blocks.flatMap(([, language, code]) => {
    if (language === "json" || language === "text") return [];
    if (language === "sh") return [{ runner: "shell", code: code.replace(SET_UP, "") }];
    if (language !== "js") throw new Error(`${path} has a "${language}" sample that nothing runs`);
    if (code.startsWith("// vite.config.js\n")) return [{ runner: "viteConfig", code }];
    if (code.includes('"virtual:')) return [{ runner: "vite", code: withChecks(code) }];
    const needsPage = /(fetch|fetchFilter|openShardedFilter)\(|\/storage"/.test(code);
    return [{ runner: needsPage ? "page" : "node", code: withChecks(code) }];
  });
}
