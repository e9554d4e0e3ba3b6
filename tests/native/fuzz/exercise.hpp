// What must hold of anything that loads, however odd its fields.
#pragma once

#include <cstdio>

#include "../support.hpp"
#include "bloomery/counting_filter.hpp"
#include "bloomery/filter_view.hpp"
#include "bloomery/rotating_filter.hpp"

namespace bloomery::testing {

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

inline void query(const Filter& filter, const Keys& keys) {
  const Data many = answers(filter, keys);
  for (size_t i = 0; i < keys.size(); ++i) {
    require(many[i] == (filter.mightContain(keys[i]) ? 1 : 0), "a batch answers as single keys do");
  }
  const Stats stats = filter.stats();
  require(stats.falsePositiveRate >= 0 && stats.falsePositiveRate <= 1, "a rate is from 0 to 1");
  require(stats.estimatedCount >= 0, "a count is not negative");
}

inline void reload(const Filter& filter) {
  Error error;
  const Data file = save(filter);
  const auto loaded = deserialize(file, error);
  require(loaded && save(*loaded) == file, "what was saved loads");
}

inline void add(MutableFilter& filter, const Keys& keys) {
  Error error;
  for (size_t i = 0; i < keys.size(); ++i) {
    const bool added = filter.add(keys[i], error) != Added::kFailed;
    require(added && filter.mightContain(keys[i]), "an added key is found");
  }
  require(filter.addMany(keys.batch(), error), "a small batch fits");
}

inline void removeAndConvert(CountingFilter& filter, const Keys& keys) {
  Error error;
  for (size_t i = 0; i < keys.size(); ++i) {
    const Data before = copyOf(filter.cells());
    require(filter.removeKnownMember(keys[i], error) || sameBytes(before, filter.cells()),
            "a refused removal changes nothing");
  }
  require(answers(*filter.toBloomFilter(error), keys) == answers(filter, keys),
          "the plain form answers alike");
}

// The clock goes to the file's own time, on, back, and to its end.
inline void rotate(RotatingFilter& filter, const Data& file, const Keys& keys) {
  constexpr size_t kOpenedAt = 96;
  const uint64_t opened = load<uint64_t>(&file[kOpenedAt]);
  for (const uint64_t now : {opened, opened + filter.rotation().periodMs, opened / 2, kMaxWhole}) {
    filter.advanceTo(now);
    add(filter, keys);
    filter.rotate();
    require(filter.mightContain(keys[keys.size() - 1]), "a key outlasts one rotation");
    reload(filter);
  }
}

// A view refuses what the owner refuses, with the same code, and otherwise answers alike.
inline void compareView(const Data& file, const Filter* filter, ErrorCode code, const Keys& keys) {
  Error error;
  FilterView view;
  if (!view.open(file, error)) {
    const bool hasNoView = error.code == ErrorCode::kWrongKind && !kKinds[file[10] - 1].view;
    require(hasNoView || error.code == code, "a view refuses a file as the owner does");
    return;
  }
  require(filter && filter->byteSize() == view.byteSize(), "a view opens only what loads");
  for (size_t i = 0; i < keys.size(); ++i) {
    require(view.mightContain(keys[i]) == filter->mightContain(keys[i]), "a view answers alike");
  }
}

inline void exercise(const Data& file) {
  static const Keys keys("key-", 5);
  Error error;
  const auto filter = deserialize(file, error);
  compareView(file, filter.get(), error.code, keys);
  if (!filter) {
    require(error.code >= ErrorCode::kNotAFilter && error.code <= ErrorCode::kUnsupportedVersion,
            "a refusal blames the file");
    return;
  }
  require(save(*filter) == file, "a file is saved as it was loaded");
  query(*filter, keys);
  if (filter->kind() == Kind::kStatic || filter->kind() == Kind::kPatchable) return;

  if (filter->kind() == Kind::kCounting) {
    removeAndConvert(static_cast<CountingFilter&>(*filter), keys);
  }
  add(static_cast<MutableFilter&>(*filter), keys);
  query(*filter, keys);
  reload(*filter);
  if (filter->kind() == Kind::kRotating) rotate(static_cast<RotatingFilter&>(*filter), file, keys);
}

}  // namespace bloomery::testing
