// The source code of `virtual:bloomery/NAME`, which runs in the user's app.

/** A module that fetches the filter. `url` is an expression. */
export function fetchingLoader(url: string): string {
  // A retry bypasses the HTTP cache, which may hold the error page that caused the failure.
  return `import { fetchFilter } from "bloomery/query";
let loading, init;
export default function load() {
  return (loading ??= fetchFilter(${url}, init).catch((error) => {
    loading = undefined;
    init = { cache: "reload" };
    throw error;
  }));
}
`;
}

/** A module that contains the filter, for code that has no known place to fetch it from. */
export function inlineLoader(file: Uint8Array): string {
  return `import { deserialize } from "bloomery/query";
let filter;
export default async function load() {
  if (filter) return filter;
  const text = atob("${Buffer.from(file).toString("base64")}");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return (filter = deserialize(bytes));
}
`;
}
