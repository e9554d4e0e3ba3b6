// The title, the section and the address of each page, and the links between the site's parts.
import { relative } from "node:path";
import { CommentTag, Converter, JSX, KindRouter, ReflectionKind } from "typedoc";
import { root } from "../process.js";
import { SECTIONS } from "./pages.js";

/** From the manual's folder. They are relative, so that the site works under any path. */
const PARTS = { Tutorial: "../index.html", Manual: "index.html", "API reference": "modules.html" };

/**
 * The path of a page's Markdown file, from the repository's root.
 * @param {import("typedoc").Reflection} page
 */
export const pathOf = (page) =>
  relative(root, page.project.files.getReflectionPath(page) ?? "").replaceAll("\\", "/");

/** Names a page's HTML file after its Markdown file, so that a new title keeps the address. */
class FileRouter extends KindRouter {
  /**
   * @param {import("typedoc").Reflection} reflection
   * @override
   */
  getIdealBaseName(reflection) {
    if (!reflection.isDocument()) return super.getIdealBaseName(reflection);
    return `documents/${pathOf(reflection).replace(/^docs\/|\.md$/g, "")}`;
  }
}

/** @param {import("typedoc").DocumentReflection} page */
function placePage(page) {
  const [first] = page.content;
  const [heading, title] = /^# (.*)\n/.exec(first.text) ?? ["", page.name];
  first.text = first.text.slice(heading.length);
  page.name = title;
  const section = Object.entries(SECTIONS).find(([, paths]) => paths.includes(pathOf(page)));
  page.frontmatter.group = section?.[0];
}

/** @param {import("typedoc").Application} app */
export function addLayout(app) {
  app.renderer.defineRouter("by-file", FileRouter);

  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    project.documents?.forEach(placePage);
    for (const { comment } of project.getChildrenByKind(ReflectionKind.Module)) {
      comment?.blockTags.push(new CommentTag("@group", [{ kind: "text", text: "Reference" }]));
    }
  });

  app.renderer.hooks.on("content.begin", (context) => {
    const links = Object.entries(PARTS).map(([label, path]) =>
      JSX.createElement("a", { href: context.relativeURL("./") + path }, label),
    );
    return JSX.createElement("nav", { class: "site-parts", "aria-label": "Site" }, links);
  });
}
