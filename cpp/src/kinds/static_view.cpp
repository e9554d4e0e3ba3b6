#include "bloomery/static_view.hpp"

#include "arithmetic.hpp"
#include "bloomery/filter_view.hpp"
#include "format/body.hpp"
#include "kinds/ribbon.hpp"

namespace bloomery {

using namespace ribbon;

namespace {

// The layer that begins at `at`, in a body that has been checked.
struct Layer {
  [[gnu::always_inline]] explicit Layer(const uint8_t* at)
      : blocks(load<uint32_t>(at)),
        narrowBlocks(load<uint32_t>(at + 8)),
        codes(at + 16),
        words(codes + (codeBits(blocks) + 7) / 8) {}

  [[gnu::always_inline]] const uint8_t* wordsOf(uint32_t block, uint32_t width) const {
    return words + size_t{8} * firstWord(block, narrowBlocks, width);
  }

  uint32_t blocks;
  uint32_t narrowBlocks;
  const uint8_t* codes;
  const uint8_t* words;
};

}  // namespace

constinit const ViewType kStaticView = viewType<StaticView>();

[[gnu::cold]] void StaticView::checkSettings(const Settings& settings, Reader& body) {
  body.require(settings.scheme == Scheme::kXxh64, "hash scheme");
  body.require(settings.targetRate >= kMinRate && settings.targetRate <= kMaxRate, "target rate");
}

[[gnu::cold]] bool StaticView::read(const Settings& settings, Reader& body) {
  checkSettings(settings, body);
  body_ = body.rest().data();
  seed_ = body.number("seed", 0, UINT64_MAX);
  width_ = body.number("width", 1, kMaxWidth);
  const size_t layerCount = body.number("layer count", 0, kMaxLayers);
  for (size_t i = 0; i < layerCount; ++i) {
    const uint32_t blocks = body.number("block count", 1, kMaxBlocks);
    const uint32_t narrowBlocks = body.number("block count", 0, blocks);
    if (!body.ok()) return false;
    body.bits(codeBits(blocks));
    body.bytes(uint64_t{8} * firstWord(blocks, narrowBlocks, width_));
  }
  exceptions_.read(body);
  body.require((layerCount == 0) == (settings.capacity == 0), "key count");
  return body.finish();
}

bool StaticView::contains(const Digest& digest) const {
  uint64_t hash = digest.low;
  for (const uint8_t* at = body_ + kBodyHeaderBytes; at != layersEnd();) {
    const Layer layer(at);
    const uint32_t start = startOf(hash, layer.blocks);
    const uint64_t remixed = remix(hash);
    if (isBumped(layer.codes, start)) {
      hash = remixed;
      at = layer.wordsOf(layer.blocks, width_);
      continue;
    }

    // The key's 64 slots lie in this block and, unless they begin with it, the next.
    const uint32_t block = start / kBlockSlots;
    const uint32_t shift = start % kBlockSlots;
    const uint32_t width = width_ + (block >= layer.narrowBlocks ? 1 : 0);
    const uint8_t* here = layer.wordsOf(block, width_);
    const uint8_t* next = here + (shift == 0 ? 0 : 8 * width);
    const uint64_t coefficient = remixed | 1;
    const uint64_t hereMask = coefficient << shift;
    const uint64_t nextMask = coefficient >> 1 >> (kBlockSlots - 1 - shift);

    // The loop's length is the same for every key, so the processor predicts it. In a narrow block,
    // the last column is read twice.
    uint32_t stored = 0;
    size_t column = width - 1;
    for (size_t left = width_;; column = --left) {
      stored |= parity((load<uint64_t>(here + 8 * column) & hereMask) ^
                       (load<uint64_t>(next + 8 * column) & nextMask))
                << column;
      if (left == 0) break;
    }
    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): read() refuses a width of 0.
    const bool matches = (stored ^ fingerprint(hash, seed_)) << (32 - width) == 0;
    return exceptions_.count() == 0 ? matches : matches && !exceptions_.has(digest.low);
  }
  return false;
}

[[gnu::noinline]] void StaticView::markMatches(Digests digests, uint8_t* answers) const {
  for (const Digest& digest : digests) *answers++ = contains(digest) ? 1 : 0;
}

[[gnu::cold]] double StaticView::falsePositiveRate() const {
  double rate = 0;
  double reaching = power(0.5, width_);  // the share of keys that get this far, times 2^-width
  for (const uint8_t* at = body_ + kBodyHeaderBytes; at != layersEnd();) {
    const Layer layer(at);
    const uint32_t starts = startCount(layer.blocks);
    const uint32_t split = std::min(starts, layer.narrowBlocks * kBlockSlots);
    const double narrow = answeredStarts(layer.codes, 0, split);
    const double wide = answeredStarts(layer.codes, split, starts);
    rate += reaching * (narrow + wide / 2) / starts;
    reaching *= 1 - (narrow + wide) / starts;
    at = layer.wordsOf(layer.blocks, width_);
  }
  return rate;
}

}  // namespace bloomery
