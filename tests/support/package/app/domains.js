// Builds a filter of a list, and checks a file against it.

export function buildFile({ BloomFilter, KeyBatch }, domains) {
  const target = { capacity: domains.length, falsePositiveRate: 0.001, keyRule: "caseless" };
  const filter = BloomFilter.forCapacity(target);
  filter.addMany(KeyBatch.fromStrings(domains, filter.keyRule));
  return filter.serialize();
}

export function checkFile({ deserialize, KeyBatch, textKey }, file, domains) {
  const filter = deserialize(file);
  const others = KeyBatch.fromStrings(
    domains.map((domain) => `${domain}.invalid`),
    filter.keyRule,
  );
  return {
    missing: domains.filter((domain) => !filter.mightContain(textKey(domain, filter.keyRule))),
    rate: filter.mightContainMany(others).reduce((sum, answer) => sum + answer) / others.length,
  };
}
