import { readFileSync } from "node:fs";

export const FIXTURES = new URL("../fixtures/", import.meta.url);

export const readBytes = (name) => new Uint8Array(readFileSync(new URL(name, FIXTURES)));
export const readJson = (name) => JSON.parse(readFileSync(new URL(name, FIXTURES), "utf8"));
