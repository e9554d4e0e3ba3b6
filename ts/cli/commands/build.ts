import { BUILD_OPTIONS, buildFromLists, type Built } from "../../node/build/build.js";
import { TEXT } from "../../node/values.js";
import { grouped, percent } from "../../node/wording.js";
import type { Command } from "../command.js";
import { outputOption, outputPath, writeOutput } from "../output.js";
import { bytesShown, listRows, row, summaryRows } from "../summary.js";

export const build: Command = {
  name: "build",
  usage: "LIST... -o FILE [options]",
  summary: "Build a filter file from lists of keys",
  operands: [1, Infinity],
  options: { output: outputOption("FILE"), ...BUILD_OPTIONS },
  examples: [
    "bloomery build domains.txt -o domains.bloom --kind static --keys domain",
    "bloomery build hosts.txt -o ads.bloom --kind static --format hosts --min-keys 10000",
    "bloomery build export.csv --column name -o out.bloom --kind static --exclude popular.txt",
    "bloomery build passwords.txt.gz -o passwords.bloom --keys exact --format lines --rate 1e-6",
    "list-names | bloomery build - -o names.bloom --hash xxh64 --capacity 1e6 --as-of now",
  ],

  async run(args, terminal) {
    const inputs = [...args.operands, ...args.all("exclude", TEXT)];
    const output = outputPath(args, inputs);
    if (inputs.includes("-") && process.stdin.isTTY)
      terminal.complain("type the keys, then Ctrl-D.");
    const { file, report } = await buildFromLists(args.operands, args, terminal);
    await writeOutput(output, file, terminal);
    return { report: { fields: { file: output, ...report }, rows: rowsOf(output, report) } };
  },
};

function rowsOf(output: string, report: Built["report"]): string[][] {
  const { measuredRate, probes, gzippedListBytes: gzipped } = report;
  const hits = `${grouped(measuredRate * probes)} of ${grouped(probes)} non-members matched`;
  const verdict = report.gzippedListIsSmaller
    ? "smaller than this file, and exact"
    : "larger than this file";
  return [
    ...summaryRows(output, report),
    ["measured rate", `${percent(measuredRate)} (${hits})`],
    ...row("distinct keys", report.keyCount, grouped),
    ...listRows(report),
    ...row("as --kind static", report.staticFileBytes, bytesShown),
    ["the list, gzipped", gzipped === undefined ? verdict : `${bytesShown(gzipped)}: ${verdict}`],
  ];
}
