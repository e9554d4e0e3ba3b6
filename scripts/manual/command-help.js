// An option is described once, in its schema. The reference shows that text as `--help` prints it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Comment, Converter } from "typedoc";
import { root } from "../process.js";

export const COMMAND_SOURCE = "ts/cli/main.ts";

/**
 * The types that have each command's options.
 * @type {Record<string, string[]>}
 */
const OPTION_TYPES = {
  build: ["bloomery/node.BuildOptions", "bloomery/node.ListOptions", "bloomery/vite.FilterOptions"],
  shard: ["bloomery/node.ShardOptions"],
  publish: ["bloomery/node.PublishOptions"],
  verify: ["bloomery/node.VerifyOptions"],
};

/** @param {string[]} args */
const help = (...args) =>
  execFileSync(process.execPath, [join(root, "dist/cli.js"), ...args, "--help"], {
    encoding: "utf8",
  });

/**
 * Describes each property of an options type by the help of its flag. As the help does, it shows
 * only `excludeColumn` and `allowColumn` of the list options' twins.
 * @param {import("typedoc").Reflection | undefined} options
 * @param {string} usage
 */
function describeOptions(options, usage) {
  if (!options?.isDeclaration()) throw new Error("A type in OPTION_TYPES is not exported.");
  const rows = [...usage.matchAll(/^ {2}--([a-z-]+).*? {2,}(.*)/gm)];
  for (const property of [...(options.children ?? [])]) {
    const text = rows.find(
      ([, flag]) => flag.replaceAll("-", "") === property.name.toLowerCase(),
    )?.[2];
    delete property.defaultValue; // TypeDoc takes the schema's row for a default.
    if (text) property.comment ??= new Comment([{ kind: "text", text }]);
    else if (/^(exclude|allow)[A-Z]/.test(property.name))
      options.project.removeReflection(property);
  }
}

/** @param {import("typedoc").Application} app */
export function addCommandHelp(app) {
  app.converter.on(Converter.EVENT_RESOLVE_END, ({ project }) => {
    const comment = project.getChildByName(["The command"])?.comment;
    if (!comment) throw new Error(`${COMMAND_SOURCE} has no comment with "@module The command".`);
    for (const [, name] of help().matchAll(/^ {2}bloomery (\w+)/gm)) {
      const usage = help(name);
      for (const type of OPTION_TYPES[name] ?? []) {
        describeOptions(project.getChildByName(type), usage);
      }
      comment.summary.push(
        { kind: "text", text: `\n\n## bloomery ${name}\n\n` },
        { kind: "code", text: `\`\`\`text\n${usage}\`\`\`` },
      );
    }
  });
}
