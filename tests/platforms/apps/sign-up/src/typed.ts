import { asText } from "bloomery/query";
import { buildFilter, ListError, publishFilter } from "bloomery/node";
import bloomery from "bloomery/vite";
import loadDomains from "virtual:bloomery/domains";
import { defineConfig } from "vite";

export const found: boolean = asText(await loadDomains()).mightContain("ada@example.org");
// @ts-expect-error A loaded filter is read-only.
(await loadDomains()).add(new Uint8Array());

defineConfig({
  plugins: [bloomery({ domains: { lists: ["a.txt"], keys: "domain", rate: 0.01 } })],
});
// @ts-expect-error There is no such rule.
bloomery({ domains: { lists: ["a.txt"], keys: "domains" } });

const { file, report } = await buildFilter(["a.txt"], { kind: "static" });
export const counts: number[] = [
  report.keyCount,
  (await publishFilter(file, { to: "a" })).fileBytes,
];
export const lineOf = (error: unknown) => (error instanceof ListError ? error.line : undefined);
