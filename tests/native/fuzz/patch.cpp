// The input is the length of a base file in two bytes, that file, and then either a patch to apply
// to it or another file to make a patch for.
#include "bloomery/patch.hpp"

#include "exercise.hpp"

namespace bloomery::testing {
namespace {

constexpr size_t kModeAt = 10;
constexpr size_t kBaseAt = 24;
constexpr size_t kResultAt = 56;
constexpr size_t kResultLengthAt = 88;
constexpr size_t kBodyAt = 96;
constexpr uint8_t kWhole = 1;

// Names `base` as the patch's base. In whole mode the result is known too, and is named likewise.
Data repaired(Data patch, const Data& base) {
  if (patch.size() < kBodyAt + kChecksumBytes || base.size() < kChecksumBytes) return patch;
  std::memcpy(&patch[kBaseAt], checksumOf(base).data(), kChecksumBytes);
  if (patch[kModeAt] == kWhole) {
    const Data result = sealed({patch.begin() + kBodyAt, patch.end()});
    std::copy(result.begin(), result.end(), patch.begin() + kBodyAt);
    std::memcpy(&patch[kResultAt], checksumOf(result).data(), kChecksumBytes);
    store<uint64_t>(&patch[kResultLengthAt], result.size());
  }
  return sealed(patch);
}

void tryPatch(const Data& base, const Data& patch) {
  Buffer result;
  Error error;
  if (!applyPatch(base, patch, result, error)) {
    require(error.code != ErrorCode::kNone && result.size() == 0, "a refusal gives a reason alone");
    return;
  }
  const Data file = copyOf(result.bytes());
  require(file == sealed(file) && sameBytes(checksumOf(file), {&patch[kResultAt], kChecksumBytes}),
          "the result is the file that the patch names");
  exercise(file);
}

// No repair can name the result of a mutated delta, so deltas that apply come from here.
void roundTrip(const Data& from, const Data& to) {
  Buffer patch;
  Error error;
  if (!createPatch(from, to, patch, error)) return;
  require(patch.size() <= to.size() + kBodyAt,
          "a patch is at most a header longer than its result");
  for (const Data* file : {&from, &to}) {
    Buffer result;
    require(applyPatch(*file, patch.bytes(), result, error) && sameBytes(result.bytes(), to),
            "a patch turns its base, or its result, into its result");
  }
}

}  // namespace
}  // namespace bloomery::testing

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace bloomery::testing;
  if (size < 2) return 0;
  const uint8_t* split = data + std::min<size_t>(size, 2 + bloomery::load<uint16_t>(data));
  const Data base = sealed({data + 2, split});
  const Data rest(split, data + size);
  tryPatch(base, sealed(rest));
  tryPatch(base, repaired(rest, base));
  roundTrip(base, sealed(rest));
  return 0;
}
