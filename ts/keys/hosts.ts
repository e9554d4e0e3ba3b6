// Host names: the keys of the `host` and `domain` rules, and what a lookup tries under them.

/** Four times what DNS allows. It bounds the work of a lookup, which tries every parent. */
const MAX_HOST_LENGTH = 1024;

/** The host of a URL that has no scheme, by the URL standard; "" if there is none. */
function parseHost(rest: string): string {
  try {
    return new URL("http://" + rest).hostname;
  } catch {
    return "";
  }
}

/** The host name that `text` is, in lower-case ASCII; undefined if it is anything more or less. */
export function hostName(text: string, isDomain: boolean): string | undefined {
  text = text.trim();
  if (isDomain) text = text.replace(/^\*?\./, "");
  // The parser must not see a character at which it would cut the text, such as "/" or "@".
  if (/[^\0-\x7f]/.test(text) && /^[\w.%\x80-\uffff-]*$/.test(text)) text = parseHost(text);
  if (text.length > MAX_HOST_LENGTH || !/^[\w-]+(\.[\w-]+)*\.?$/.test(text)) return undefined;
  return (text.endsWith(".") ? text.slice(0, -1) : text).toLowerCase();
}

/** The names to look up for a host name, a URL or an e-mail address. */
export function namesToTry(text: string, isDomain: boolean): string[] {
  const names: string[] = [];
  const add = (host: string) => {
    const name = hostName(host, isDomain);
    if (!name || names.includes(name)) return;
    names.push(name);
    if (!isDomain || /^[\d.]+$/.test(name)) return; // an IP address has no parents
    for (let at = name.indexOf(".") + 1; name.includes(".", at); at = name.indexOf(".", at) + 1) {
      names.push(name.slice(at));
    }
  };
  text = text.trim();
  const rest = text.replace(/^(https?:|[\w+-]+:(?=\/\/))/i, "");
  // With no scheme, "a.example/b@c.example" may be an address or a URL, so both hosts are tried.
  if (rest === text) add(text.slice(text.lastIndexOf("@") + 1, text.endsWith(">") ? -1 : Infinity));
  if (/[:/?#]/.test(text)) add(parseHost(rest));
  return names;
}
