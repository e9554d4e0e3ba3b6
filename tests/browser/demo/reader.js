// Opens the built tutorial in Chromium, and reads it as a visitor would.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/process.js";
import { launchChromium } from "../../support/browser.js";
import { serve, staticFiles } from "../../support/server.js";

export const SITE = join(root, "web-demo", "dist");
export const SUB_PATH = "/some/sub-path/";

/**
 * Gives a test file a browser, and a host with the site under a sub-path. Any test in which a page
 * throws, or asks another host for anything, fails.
 */
export function useTutorial(handler = staticFiles({ [SUB_PATH]: SITE })) {
  const faults = [];
  let browser, server;

  beforeAll(async () => {
    if (!existsSync(SITE)) throw new Error("Run `npm run build` first.");
    [browser, server] = await Promise.all([launchChromium(), serve(handler)]);
  });
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  return {
    /** Opens the page for a new visitor. `prepare` gets the page before it loads. */
    async open({ path = SUB_PATH, prepare, ...options } = {}) {
      const context = await browser.newContext({
        locale: "en-GB",
        reducedMotion: "reduce",
        serviceWorkers: "block", // It downloads the whole site, which only the offline tests need.
        ...options,
      });
      context.setDefaultTimeout(60_000);
      context.on("request", (request) => {
        if (new URL(request.url()).origin !== server.url) faults.push(request.url());
      });
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      await prepare?.(page);
      await page.goto(server.url + path);
      await settled(page);
      return page;
    },
  };
}

/** Waits until no figure is still measuring. */
export const settled = (page) =>
  page.waitForFunction(
    () => document.querySelector("h2") && !document.querySelector("[data-busy]"),
  );

/** The figures that are measured in the worker, as arguments for `figure`. */
export const EXPERIMENTS = [["hashes"], ["overload"], ["step", 1], ["smaller", 2], ["patches"]];

/** Scrolls past each experiment, which starts it, and waits for them all. */
export async function visitExperiments(page) {
  for (const place of EXPERIMENTS) await figure(page, ...place).visit();
  await settled(page);
}

export const WORKER = /\/worker-[^/]+\.js$/;

/** The `index`th figure of a chapter, with what a reader can do to it and see in it. */
export function figure(page, id, index = 0) {
  const element = page.locator(`section[aria-labelledby="${id}"] .figure`).nth(index);
  const control = (role, name) => element.getByRole(role, { name, exact: true });
  const act = (action) => action.then(() => settled(page));
  return {
    element,
    control,
    /** Scrolls to an experiment, and waits until it has started. */
    async visit() {
      await element.evaluate((figure) => figure.scrollIntoView());
      await element
        .locator(".caption:not(:empty), .run-bar [role=status]")
        .filter({ hasText: /\S/ })
        .first()
        .waitFor({ state: "attached" });
    },
    press: (name) => act(control("button", name).click()),
    choose: (name) => act(control("radio", name).check()),
    type: (name, text) => act(control("textbox", name).fill(text)),
    slide: (name, value) => act(control("slider", name).fill(`${value}`)),
    tick: (name) => act(control("checkbox", name).check()),
    select: (name, value) => act(control("combobox", name).selectOption(value)),
    upload: (name, bytes) =>
      act(
        element
          .locator("[type=file]")
          .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) }),
      ),
    texts: (selector) => element.locator(selector).allTextContents(),
    verdict: (nth = 0) => element.locator(".verdict").nth(nth).textContent(),
    status: () => element.locator(".run-bar [role=status]").textContent(),
    /** Waits for a verdict that follows work outside the worker, such as a fetch. */
    says: (text) => element.locator(".verdict").filter({ hasText: text }).waitFor(),
    /** The labelled values within `scope`, as an object. */
    facts: async (scope = element) =>
      Object.fromEntries(
        await scope
          .locator(".facts > div")
          .evaluateAll((facts) =>
            facts.map((fact) => [...fact.children].map((part) => part.textContent)),
          ),
      ),
    table: () =>
      element
        .locator("tbody tr")
        .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))),
    async download(name) {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        control("button", name).click(),
      ]);
      const path = await download.path();
      return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
    },
  };
}

/** The number in a text such as "1,024", "15.5%" or "1.8×10⁻³". */
export function numberIn(text) {
  const [, digits, unit, power] = /([\d,.]*\d)(%|×10⁻(\S))?/.exec(text);
  const scale = power ? 10 ** -"⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(power) : unit ? 0.01 : 1;
  return Number(digits.replaceAll(",", "")) * scale;
}
