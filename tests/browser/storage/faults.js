// Ways in which a host goes wrong. Each is called with the response and the true body.
import { fileOfDays } from "../../support/published.js";

const HTML = "<!doctype html><title>Oops</title>";

export const send = (change) => (response, body) => response.end(change(body));
const edit = (change) =>
  send((body) => {
    const manifest = JSON.parse(body);
    change(manifest);
    return JSON.stringify(manifest);
  });
const hangUp = (response, body) => {
  response.writeHead(200, { "content-length": body.length });
  response.write(body.subarray(0, 100), () => response.destroy());
};
const endless = (response) => {
  const timer = setInterval(() => response.write(Buffer.alloc(100_000, "x")), 1);
  response.on("close", () => clearInterval(timer));
};
export const flip = send((body) => body.fill(~body[100], 100, 101));
export const status = (code) => (response) => response.writeHead(code).end(HTML);
export const cachedPage = (response) =>
  response.writeHead(200, { "cache-control": "max-age=31536000, immutable" }).end(HTML);

/** The extension of the file to spoil, how, and the code that the client must then give. */
export const FAULTS = [
  ["json", status(500), "download-failed"],
  ["json", hangUp, "download-failed"],
  ["json", cachedPage, "bad-manifest"],
  ["json", endless, "bad-manifest"],
  ["json", send(() => ""), "bad-manifest"],
  ["json", send(() => "null"), "bad-manifest"],
  ["json", send(() => '{"name": "A web app"}'), "bad-manifest"],
  ["json", send((body) => body.subarray(0, 100)), "bad-manifest"],
  ["json", edit((manifest) => (manifest.version = 2)), "unsupported-version"],
  ["json", edit((manifest) => delete manifest.previous), "bad-manifest"],
  ["json", edit(({ current }) => (current.checksum = "../elsewhere")), "bad-manifest"],
  ["json", edit(({ current }) => (current.size = -1)), "bad-manifest"],
  ["json", edit(({ current }) => (current.generation = "9")), "bad-manifest"],
  ["json", edit(({ previous }) => previous.push(previous[0])), "bad-manifest"],
  ["json", edit(({ current }) => (current.generation = 9)), "corrupt"],
  // The file's name has only the first half of its checksum.
  [
    "json",
    edit(({ current }) => (current.checksum = current.checksum.slice(0, 32).padEnd(64, "0"))),
    "corrupt",
  ],
  ["json", edit(({ current }) => (current.size += 1)), "corrupt"],
  ["json", edit(({ current }) => (current.size = 1e12)), "bad-manifest"],
  ["bloom", status(404), "download-failed"],
  ["bloom", hangUp, "download-failed"],
  ["bloom", cachedPage, "not-a-filter"],
  ["bloom", endless, "not-a-filter"],
  ["bloom", send((body) => body.subarray(0, -1)), "truncated"],
  ["bloom", flip, "corrupt"],
  ["bloom", send(() => fileOfDays(0, { generation: 5 })), "corrupt"],
];
