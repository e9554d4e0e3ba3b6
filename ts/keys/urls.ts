// The keys of the `url` rule.
import { hostName, MAX_HOST_LENGTH } from "./hosts.js";
import { lowerSharpS, parseUrl, parsingCost, splitUrl } from "./url-parser.js";
import { copyCodes } from "./utf8.js";

/** Engines escape different characters, so a key has none escaped. `text` is ASCII. */
function decodeEscapes(text: string): Uint8Array<ArrayBuffer> {
  const decoded = text.replace(/%[\da-f]{2}/gi, unescape);
  const bytes = new Uint8Array(decoded.length);
  copyCodes(decoded, bytes, 0);
  return bytes;
}

/** The key of a URL, and then its key without the query if it has one. None if it is not a key. */
export function urlKeys(text: string): Uint8Array<ArrayBuffer>[] {
  const [head, , tail] = splitUrl(text);
  if (parsingCost(head) > 2 * MAX_HOST_LENGTH) return [];
  // In "a.example:8080", what looks like a scheme is a host.
  const hasScheme = /^(https?:|[a-z][a-z\d+.-]*:(?!\d+(\\|$)))/i.test(head);
  const url = parseUrl((hasScheme ? "" : "http://") + lowerSharpS(head) + tail);
  if (!url || !/^https?:$/.test(url.protocol)) return [];
  const { hostname, port, pathname, search } = url;
  const host = hostname.startsWith("[") ? hostname : hostName(hostname, false);
  if (!host) return [];
  const page = host + (port && ":" + port) + pathname.replace(/\/$/, "");
  return (search ? [page + search, page] : [page]).map(decodeEscapes);
}
