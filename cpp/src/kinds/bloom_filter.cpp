#include "bloomery/bloom_filter.hpp"

#include "kinds/bloom_view.hpp"
#include "kinds/owner_type.hpp"

namespace bloomery {

constinit const OwnerType kBloomOwner = ownerType<BloomFilter>();

BloomFilter::Pointer BloomFilter::create(const Settings& settings, Shape shape, Error& error) {
  auto filter = make<BloomFilter>(error, settings, shape);
  return filter && filter->allocate(1, error) ? std::move(filter) : nullptr;
}

BloomFilter::Pointer BloomFilter::forCapacity(const Settings& target, Error& error) {
  Shape shape;
  return plan(target, shape, error) ? create(target, shape, error) : nullptr;
}

uint64_t BloomFilter::plannedBytes(const Settings& target, Error& error) {
  Shape shape;
  return plan(target, shape, error) ? bit_array::byteSize(shape) : 0;
}

BloomFilter::Pointer BloomFilter::fromBits(const Settings& settings, Shape shape, Bytes bits,
                                           Error& error) {
  if (!checkShape(settings.scheme, shape, error)) return nullptr;
  if (bits.size() != bit_array::byteSize(shape)) {
    return error.set(ErrorCode::kInvalidArgument, "bits must have % bytes, got %",
                     static_cast<double>(bit_array::byteSize(shape)),
                     static_cast<double>(bits.size()));
  }
  if (!bit_array::paddingIsClear(bits, shape.bitCount)) {
    return error.set(ErrorCode::kInvalidArgument, "bits must be zero from position % on",
                     static_cast<double>(shape.bitCount));
  }
  auto filter = create(settings, shape, error);
  if (filter) std::copy(bits.begin(), bits.end(), filter->mutableCells());
  return filter;
}

BloomFilter::Pointer BloomFilter::read(const Settings& settings, Reader& body, Error& error) {
  BloomView view;
  return view.read(settings, body) ? fromBits(settings, view.shape, view.bits, error) : nullptr;
}

Stats BloomFilter::stats() const {
  return estimate(scheme(), shape(), bit_array::countSetBits(cells()), settings().capacity);
}

std::unique_ptr<BitFilter> BloomFilter::emptyCopy(const Settings& settings, Error& error) const {
  return create(settings, shape(), error);
}

bool BloomFilter::contains(const Digest& digest) const {
  return BloomView{scheme(), shape(), cells()}.contains(digest);
}

void BloomFilter::markMatches(Digests digests, uint8_t* answers) const {
  bit_array::markMatches(scheme(), shape(), cells().data(), digests, answers);
}

Added BloomFilter::insert(const Digest& digest, Error& /*error*/) {
  return bit_array::insert(scheme(), shape(), mutableCells(), digest) ? Added::kNew
                                                                      : Added::kMaybeKnown;
}

bool BloomFilter::insertAll(Digests digests, Error& /*error*/) {
  bit_array::insertMany(scheme(), shape(), mutableCells(), digests);
  return true;
}

}  // namespace bloomery
