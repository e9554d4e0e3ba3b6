// Links between the Markdown pages and the API reference. Each is written so that it also helps
// someone who reads the repository, or a tooltip in an editor.
import { join } from "node:path";
import { Converter, normalizePath, ReflectionKind } from "typedoc";
import { root } from "../process.js";
import { pathOf } from "./layout.js";

/** @typedef {import("typedoc").CommentDisplayPart} Part */
/** @typedef {import("typedoc").ProjectReflection} Project */

/**
 * A page links to an export by its source file and its name: `../ts/prefilter.ts#Prefilter`.
 * @param {Part} part
 * @param {Project} project
 * @param {(problem: string) => void} warn
 */
function linkToExport(part, project, warn) {
  if (part.kind !== "relative-link" || part.target === undefined) return;
  const { files } = project;
  const path = files.resolvePath(part.target);
  if (!path?.endsWith(".ts")) return;
  const name = part.targetAnchor;
  // TypeDoc itself links an entry's file to its page.
  if (!name && typeof files.resolve(part.target, project) === "object") return;
  const target = project.getReflectionsByKind(ReflectionKind.SomeExport).find((reflection) => {
    const source = project.getSymbolIdFromReflection(reflection)?.packagePath;
    return reflection.name === name && source && join(root, source) === path;
  });
  if (!target) return warn(`${part.text} names no export of the package.`);
  const alias = normalizePath(join(path, target.name));
  files.registerReflection(alias, target);
  Object.assign(part, { target: files.registerAbsolute(alias).target, targetAnchor: undefined });
}

/**
 * A doc comment names a page by its path in the package: `docs/lists.md`, with no markup.
 * @param {Part} part
 * @param {Project} project
 * @param {(problem: string) => void} warn
 * @returns {Part[]}
 */
function linkToPages(part, project, warn) {
  if (part.kind !== "text") return [part];
  return part.text.split(/(docs\/[\w/-]+\.md)/).map((text, index) => {
    if (index % 2 === 0) return { kind: "text", text };
    const target = project.documents?.find((page) => pathOf(page) === text);
    if (target) return { kind: "inline-tag", tag: "@link", text: target.name, target };
    warn(`A doc comment names ${text}, which is not a page.`);
    return { kind: "text", text };
  });
}

/** @param {import("typedoc").Application} app */
export function addLinks(app) {
  /** @param {string} problem */
  const warn = (problem) => app.logger.warn(problem);
  app.converter.on(Converter.EVENT_RESOLVE_END, ({ project }) => {
    const pages = [project.readme ?? [], ...(project.documents ?? []).map((page) => page.content)];
    for (const part of pages.flat()) linkToExport(part, project, warn);
    for (const { comment } of Object.values(project.reflections)) {
      if (comment) comment.summary = comment.summary.flatMap((p) => linkToPages(p, project, warn));
    }
  });
}
