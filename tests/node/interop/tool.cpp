// The native core, driven by commands on standard input. Bytes are hex with an "x" in front, and a
// list is its length and then its items. Each command that has a result prints one line of hex.
//
//   settings SCHEME RULE SALT CAPACITY RATE    for the next filter; numbers as in a file
//   bloom | blocked | counting | scalable | rotating GENERATIONS PERIOD NOW | static KEYS EXCLUDED
//   shape M K | load FILE                      a Bloom filter of that shape; any filter
//   add KEYS | remove KEYS | time NOW | rotate | stamp GENERATION AS_OF
//   query KEYS | save | checksum | diff FROM TO | patch FILE PATCH
#include <iostream>
#include <map>

#include "../../native/support.hpp"
#include "bloomery/blocked_filter.hpp"
#include "bloomery/counting_filter.hpp"
#include "bloomery/patch.hpp"
#include "bloomery/rotating_filter.hpp"
#include "bloomery/scalable_filter.hpp"
#include "bloomery/static_filter.hpp"

using namespace bloomery;
using namespace bloomery::testing;

namespace {

Error error;
Settings settings;
std::unique_ptr<Filter> filter;

template <typename T = uint64_t>
T next() {
  T value{};
  if (!(std::cin >> value)) std::abort();
  return value;
}

Data nextBytes() { return fromHex(next<std::string>().substr(1)); }

Keys nextKeys() {
  Keys keys;
  for (uint64_t count = next(); count > 0; --count) keys.push(nextBytes());
  return keys;
}

template <typename T>
T& current() {
  return dynamic_cast<T&>(*filter);
}

void print(Bytes bytes) { std::cout << toHex(bytes) << '\n'; }

void readSettings() {
  settings = {static_cast<Scheme>(next()), static_cast<KeyRule>(next()),
              load<Salt>(nextBytes().data()), next(), next<double>()};
}

void makeRotating() {
  const Rotation rotation = {next(), next()};
  filter = RotatingFilter::create(settings, rotation, next(), error);
}

void makeStatic() {
  const auto builder = StaticBuilder::create(settings, error);
  if (builder && builder->add(nextKeys().batch(), error) &&
      builder->exclude(nextKeys().batch(), error)) {
    filter = builder->build(error);
  }
}

void removeKeys() {
  for (uint64_t count = next(); count > 0; --count) {
    if (!current<CountingFilter>().removeKnownMember(nextBytes(), error)) return;
  }
}

void printResultOf(bool operation(Bytes, Bytes, Buffer&, Error&)) {
  const Data first = nextBytes();
  Buffer result;
  if (operation(first, nextBytes(), result, error)) print(result.bytes());
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  const std::map<std::string, void (*)()> commands = {
      {"settings", readSettings},
      {"bloom", [] { filter = BloomFilter::forCapacity(settings, error); }},
      {"blocked", [] { filter = BlockedFilter::forCapacity(settings, error); }},
      {"counting", [] { filter = CountingFilter::forCapacity(settings, error); }},
      {"scalable", [] { filter = ScalableFilter::create(settings, error); }},
      {"rotating", makeRotating},
      {"static", makeStatic},
      {"shape",
       [] {
         filter = BloomFilter::create(settings, {next(), next()}, error);
       }},
      {"load", [] { filter = deserialize(nextBytes(), error); }},
      {"add", [] { (void)current<MutableFilter>().addMany(nextKeys().batch(), error); }},
      {"remove", removeKeys},
      {"time", [] { current<RotatingFilter>().advanceTo(next()); }},
      {"rotate", [] { current<RotatingFilter>().rotate(); }},
      {"stamp",
       [] {
         filter->setStamp({next<int64_t>(), next<int64_t>()});
       }},
      {"query", [] { print(answers(*filter, nextKeys())); }},
      {"save", [] { print(save(*filter)); }},
      {"checksum", [] { print(checksumOf(save(*filter))); }},
      {"diff", [] { printResultOf(createPatch); }},
      {"patch", [] { printResultOf(applyPatch); }},
  };
  for (std::string name; std::cin >> name;) {
    commands.at(name)();
    if (error.code == ErrorCode::kNone) continue;
    std::cerr << name << ": " << error.text() << '\n';
    return 1;
  }
}
