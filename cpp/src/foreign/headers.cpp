// Each producer's header, and what to say of a file that has none.
#include "bloomery/foreign_view.hpp"

namespace bloomery {
namespace {

// A Java array has fewer than 2^31 words. Go has no such limit, but no browser has the memory.
constexpr uint64_t kBitLimit = uint64_t{64} << 31;

// Reads big-endian fields. Past the end of the file it reads zeros.
struct Fields {
  Bytes file;
  size_t at = 0;

  uint64_t next(size_t size) {
    uint64_t value = 0;
    for (; size > 0; --size, ++at) value = value << 8 | (at < file.size() ? file[at] : 0);
    return value;
  }
};

// Names what people pass by mistake.
Failure notAFilter(Bytes file, Error& error) {
  const uint64_t start = Fields{file}.next(2);
  if (start == 0x8942) {
    return error.set(ErrorCode::kWrongKind, R"(the file is for "bloomery/query")");
  }
  return error.set(ErrorCode::kNotAFilter,
                   start == 0xaced ? "the file is Java object serialization: write it with writeTo"
                   : start >> 8 == '{'
                       ? "the file is JSON: in Go, write it with WriteTo"
                       : "the file is not a filter from writeTo (HTML, gzip or base64?)");
}

}  // namespace

bool ForeignView::read(ForeignFormat format, Bytes file, Error& error) {
  Fields fields{file};
  format_ = format;
  version_ = seed_ = 0;
  // The first bytes are the only sign of a format. Text never starts like any of these.
  bool startsRight = false;
  bool isKnownVersion = true;
  switch (format) {
    case ForeignFormat::kGuava:
      version_ = fields.next(1);
      hashCount_ = fields.next(1);
      bitCount_ = arrayBits_ = 64 * fields.next(4);
      startsRight = version_ < '\t';
      isKnownVersion = version_ <= 1;
      break;
    case ForeignFormat::kSpark:
      version_ = fields.next(4);
      hashCount_ = fields.next(4);
      if (version_ == 2) seed_ = fields.next(4);
      bitCount_ = arrayBits_ = 64 * fields.next(4);
      startsRight = version_ < 256;
      isKnownVersion = version_ <= 2;
      if (version_ == 0) hashCount_ = 0;  // there is no such version, so it is damage
      break;
    case ForeignFormat::kGo:
      bitCount_ = fields.next(8);
      hashCount_ = fields.next(8);
      arrayBits_ = fields.next(8);
      startsRight = bitCount_ < kBitLimit;
      break;
  }
  if (file.empty() || !startsRight) return notAFilter(file, error);
  if (!isKnownVersion) {
    return error.set(ErrorCode::kUnsupportedVersion, "the file needs a newer bloomery");
  }

  const bool isPossible =
      hashCount_ != 0 && bitCount_ != 0 && arrayBits_ != 0 && arrayBits_ < kBitLimit;
  const uint64_t length = fields.at + (isPossible ? 8 * divideUp(arrayBits_, 64) : 0);
  if (file.size() < length) return error.set(ErrorCode::kTruncated, "the file is cut short");
  if (!isPossible || file.size() > length) {
    return error.set(ErrorCode::kCorrupt, "the file is damaged, or not big-endian");
  }
  if (hashCount_ > kMaxHashCount) {
    return error.set(ErrorCode::kCorrupt, "the file has over 4096 probes per key");
  }
  words_ = file.subspan(fields.at);
  return true;
}

bool ForeignView::open(ForeignFormat format, Bytes file, Error& error) {
  if (read(format, file, error)) return true;
  static constexpr const char* kOtherFormat[] = {R"(the file's format is "guava")",
                                                 R"(the file's format is "spark")",
                                                 R"(the file's format is "go")"};
  for (size_t other = 0; other < std::size(kOtherFormat); ++other) {
    Error ignored;
    if (read(static_cast<ForeignFormat>(other), file, ignored)) {
      return error.set(ErrorCode::kWrongKind, kOtherFormat[other]);
    }
  }
  return false;
}

}  // namespace bloomery
