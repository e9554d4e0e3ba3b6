#include "bloomery/hashing.hpp"
#include "schemes/schemes.hpp"

namespace bloomery {

Hasher::Hasher(Scheme scheme, const Salt& salt)
    : scheme_(scheme),
      salt_(salt),
      seed_(withScheme(scheme, [&](auto chosen) { return chosen.seedOf(salt); })) {}

size_t Hasher::digestBytes() const {
  return withScheme(scheme_, [](auto chosen) { return chosen.kDigestBytes; });
}

Digest Hasher::hash(Bytes key) const {
  return withScheme(scheme_, [&](auto chosen) { return chosen.hash(key, salt_, seed_); });
}

[[gnu::noinline]] void Hasher::hashBlock(KeyBatch keys, Digest* digests) const {
  withScheme(scheme_, [&](auto chosen) { chosen.hashBlock(keys, salt_, seed_, digests); });
}

[[gnu::noinline]] uint64_t forEachPosition(Scheme scheme, uint64_t bitCount, uint64_t count,
                                           const Digest& digest,
                                           bool (*visit)(void* context, uint64_t position),
                                           void* context) {
  return withProbes(scheme, bitCount, [&](auto start) {
    auto probes = start(digest);
    uint64_t passed = 0;
    while (passed < count && visit(context, probes.next())) ++passed;
    return passed;
  });
}

}  // namespace bloomery
