// The input is a file of Guava, Spark or Go, and is tried as each.
#include <algorithm>

#include "bloomery/foreign_view.hpp"
#include "exercise.hpp"

namespace bloomery::testing {
namespace {

// Returns the size of the payload, or 0 if the file is refused.
size_t exerciseAs(ForeignFormat format, const Data& file) {
  ForeignView view;
  Error error;
  if (!view.open(format, file, error)) {
    require(error.code != ErrorCode::kNone && error.text() == error.message,
            "a refusal has a plain message");
    return 0;
  }
  require(view.hashCount() >= 1 && view.hashCount() <= ForeignView::kMaxHashCount,
          "work is bounded");
  require(view.bitCount() >= 1 && view.byteSize() >= 8 && view.byteSize() < file.size(),
          "the array is in the file");
  const uint64_t setBits = view.countSetBits();
  // The keys end where the file does, so that reading past one is caught too.
  for (size_t size = 0; size <= std::min<size_t>(file.size(), 33); ++size) {
    const bool matches = view.mightContain(Bytes(file).last(size));
    require(setBits > 0 || !matches, "an empty filter matches nothing");
    require(matches || setBits < 8 * view.byteSize() || format == ForeignFormat::kGo,
            "a full filter matches everything");
  }
  return view.byteSize();
}

}  // namespace
}  // namespace bloomery::testing

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace bloomery::testing;
  using enum bloomery::ForeignFormat;
  for (const auto format : {kGuava, kSpark, kGo}) {
    Data file(data, data + size);
    const size_t payload = exerciseAs(format, file);
    if (payload == 0) continue;
    // With every bit set, no query stops before its last position.
    std::fill(file.end() - payload, file.end(), 0xff);
    require(exerciseAs(format, file) == payload, "the bits do not decide whether a file opens");
  }
  return 0;
}
