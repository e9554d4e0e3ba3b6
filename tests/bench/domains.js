// Looking a host up in a list of domains: a static file on bloomery/query, against `bloomfilter`
// with the loop over the parents that its user has to write.
import { BloomFilter as Bloomfilter } from "bloomfilter";
import { KeyBatch, StaticFilter } from "bloomery";
import { asText, deserialize } from "bloomery/query";
import domains from "disposable-email-domains";
import { RATE } from "./contenders.js";
import { queryIndices, texts } from "./keys.js";

const SIZE = 100_000;

export function domainLookups() {
  // `bloomfilter` does not know punycode, and `new URL()` refuses it with a letter added.
  const listed = domains.filter((name) => /^[a-z\d.-]+$/.test(name) && !name.includes("xn--"));
  listed.length = SIZE;
  const built = StaticFilter.build(KeyBatch.fromStrings(listed, "domain"), {
    falsePositiveRate: RATE,
  });
  const filter = asText(deserialize(built.serialize()));
  const peer = Bloomfilter.withTargetError(SIZE, RATE);
  for (const name of listed) peer.add(name);

  function peerHas(host) {
    for (let at = 0; host.includes(".", at); at = host.indexOf(".", at) + 1) {
      if (peer.test(host.slice(at))) return true;
    }
    return false;
  }

  // Each host has one more label than its domain, and half of the domains are listed.
  const indices = queryIndices(SIZE, SIZE);
  const hostOf = (i) => `www.${i >= 0 ? listed[i] : `${listed[-i - 1]}x`}`;
  const hosts = texts(hostOf, indices);
  const addresses = texts((i) => `user${Math.abs(i)}@${hostOf(i)}`, indices);
  const urls = texts((i) => `https://${hostOf(i)}/articles/${Math.abs(i)}?from=feed`, indices);

  const answers = new Uint8Array(SIZE);
  const job = (name, run) => ({
    name: `${name}: query`,
    per: SIZE,
    before: () => answers.fill(0),
    run,
    check() {
      if (indices.some((index, i) => index >= 0 && !answers[i])) throw new Error(`${name} missed`);
      const wrong = indices.filter((index, i) => index < 0 && answers[i]).length;
      if (wrong > 2.5 * RATE * SIZE) throw new Error(`${name} matched ${wrong} absent hosts`);
    },
  });
  const ours = (list) => () => {
    for (let i = 0; i < SIZE; i++) answers[i] = +filter.mightContain(list[i]);
  };
  return [
    job("host", ours(hosts)),
    job("bloomfilter host", () => {
      for (let i = 0; i < SIZE; i++) answers[i] = +peerHas(hosts[i]);
    }),
    job("address", ours(addresses)),
    job("bloomfilter address", () => {
      for (let i = 0; i < SIZE; i++) {
        answers[i] = +peerHas(addresses[i].slice(addresses[i].lastIndexOf("@") + 1));
      }
    }),
    job("URL", ours(urls)),
    job("bloomfilter URL", () => {
      for (let i = 0; i < SIZE; i++) answers[i] = +peerHas(new URL(urls[i]).hostname);
    }),
  ];
}
