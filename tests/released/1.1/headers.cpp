// A program over the public declarations that release 1.1 added to the C++ headers.
#include <bloomery/bit_filter.hpp>
#include <bloomery/blocked_filter.hpp>
#include <bloomery/bloom_filter.hpp>
#include <bloomery/filter_view.hpp>
#include <bloomery/foreign_view.hpp>
#include <bloomery/kinds.hpp>
#include <bloomery/scalable_filter.hpp>
#include <bloomery/simd_check.hpp>
#include <bloomery/static_filter.hpp>
#include <bloomery/static_view.hpp>
#include <bloomery/undo_log.hpp>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string_view>
#include <vector>

using namespace bloomery;

#define EXPECT(condition) \
  ((condition) || (++failures, std::fprintf(stderr, "1.1/headers.cpp:%d\n", __LINE__)))

namespace {

int failures = 0;
Error error;
const uint8_t kText[] = {'E', '3', '0'};
const uint32_t kEnds[] = {0, 1, 3};
const KeyBatch kTwo = {kText, kEnds, 2};
const Settings kDomains = {Scheme::kXxh64, KeyRule::kDomain, Salt{7}, 100, 0.001};

std::vector<uint8_t> fixture(const char* name) {
  const auto folder = std::filesystem::path(__FILE__).parent_path() / "../../fixtures";
  std::ifstream file(folder / name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void tables() {
  static_assert(static_cast<int>(Kind::kBlocked) == 6 && static_cast<int>(KeyRule::kHost) == 3);
  static_assert(static_cast<int>(KeyRule::kDomain) == 4 && static_cast<int>(KeyRule::kHex) == 5);
  const KindRow& row = kKinds[5];
  EXPECT(row.kind == Kind::kBlocked && std::string_view(row.name) == "blocked");
  EXPECT(row.owner == &kBlockedOwner && row.view == &kBlockedView && kKinds[1].view == nullptr);
  EXPECT(kKinds[0].view == &kBloomView && kKinds[4].view == &kStaticView);
  EXPECT(checkSimd() && Hasher().digestBytes() == 16);
  EXPECT(!error.set(ErrorCode::kWrongKind, "$ is %", "kind", 2) && error.text() == "kind is 2");
}

void blockedKind() {
  const BlockedFilter::Pointer filter = BlockedFilter::forCapacity(kDomains, error);
  const BlockedFilter::Pointer empty = filter->clone(error);
  EXPECT(filter->addMany(kTwo, error) && filter->stats().setBits == 16);
  EXPECT(filter->byteSize() == 224 && BlockedFilter::plannedBytes(kDomains, error) == 224);
  EXPECT(BlockedFilter::expectedRate(7, 100) < 0.001 &&
         BlockedFilter::expectedRate(6, 100) > 0.001);
  uint64_t positions[8];
  filter->positions(kTwo[0], positions);
  EXPECT(filter->cells()[positions[7] / 8] >> positions[7] % 8 & 1);
  EXPECT(BlockedFilter::fromBits(kDomains, filter->cells(), error)->equals(*filter));
  EXPECT(filter->combine(*empty, BlockedFilter::Combination::kUnion, error)->equals(*filter));

  const BitFilter& bits = *filter;
  EXPECT(bits.clone(error)->kind() == Kind::kBlocked && !bits.incompatibility(*empty));
  EXPECT(bits.combine(*empty, BitFilter::Combination::kIntersection, error)->equals(*empty));
  EXPECT(bits.incompatibility(*BloomFilter::forCapacity(kDomains, error)) != nullptr);

  Buffer file;
  FilterView view;
  EXPECT(filter->serialize({.generation = 4, .asOf = 9}, file, error));
  EXPECT(load<uint32_t>(file.data() + file.size() - 32) == 0x1483edd8);
  EXPECT(view.open(file.bytes(), error) && view.kind() == Kind::kBlocked && view.byteSize() == 224);
  EXPECT(view.settings().keyRule == KeyRule::kDomain && view.stamp().asOf == 9);
  EXPECT(view.mightContain(kTwo[1]) && !view.mightContain(kText));
  EXPECT(view.hasher().hash(kText).low == filter->hasher().hash(kText).low);
}

void views() {
  FilterView view;
  const auto fixed = fixture("v1/static-xxh64.bloom");
  EXPECT(view.open(fixed, error) && view.kind() == Kind::kStatic);
  EXPECT(!view.open(fixture("v1/counting-xxh64.bloom"), error));
  EXPECT(error.code == ErrorCode::kWrongKind);
  static_assert(FilterView::kRoomBytes >= 64 && viewType<StaticView>().contains != nullptr);
  static_assert(StaticView::kMinRate == 1e-9 && StaticView::kMaxRate == 0.5);
  static_assert(StaticView::kMaxLayers == 32);
  static_assert(requires(const StaticView& each, Digest digest) {
    each.contains(digest);
    each.byteSize() + each.exceptionCount() + each.falsePositiveRate();
  });

  ForeignView foreign;
  const auto guava = fixture("foreign/guava33-string.bin");
  EXPECT(!foreign.open(ForeignFormat::kGo, guava, error) && error.code == ErrorCode::kWrongKind);
  EXPECT(foreign.open(ForeignFormat::kGuava, guava, error) && foreign.mightContain({}));
  EXPECT(foreign.format() == ForeignFormat::kGuava && foreign.version() == 1);
  EXPECT(foreign.bitCount() == 1920 && foreign.hashCount() == 4);
  EXPECT(foreign.byteSize() == 240 && foreign.countSetBits() == 957);
  static_assert(static_cast<int>(ForeignFormat::kSpark) == 1 && ForeignView::kMaxHashCount == 4096);
}

void batches() {
  const ScalableFilter::Pointer scalable = ScalableFilter::create(kDomains, error);
  MutableFilter& filter = *scalable;
  for (const bool keep : {false, true}) {
    filter.beginBatch(2);
    EXPECT(filter.addPart(kTwo, error));
    filter.endBatch(keep);
  }
  EXPECT(filter.mightContain(kTwo[1]));

  uint8_t array[] = {1, 2};
  UndoLog log;
  log.start(array);
  EXPECT(log.watches(array) && log.save(1, error));
  array[1] = 9;
  log.stop(true);
  EXPECT(array[1] == 2);
}

}  // namespace

int main() {
  tables();
  blockedKind();
  views();
  batches();
  return failures == 0 ? 0 : 1;
}
