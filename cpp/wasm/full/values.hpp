// The arguments and results of the full engine. bindings.cpp registers their fields, and the
// compiler makes the TypeScript types from that.
#pragma once

#include "bloomery/filter.hpp"

namespace bloomery::wasm {

// embind makes each argument and result with `new`. These take turns in a few fixed slots instead
// of the heap, so that a call still works, and can report its error, when memory is full.
void* nextSlot();
#define BLOOMERY_VALUE                                     \
  static void* operator new(size_t) { return nextSlot(); } \
  static void operator delete(void*) {}

// Counts and times are doubles. The wrapper passes only integers from 0 to 2^53 - 1.
inline uint64_t integer(double value) { return static_cast<uint64_t>(value); }

template <typename T>
T* pointerTo(uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

// Bytes, or ASCII text, in the module's memory. In a result they are valid until the next call.
struct Span {
  BLOOMERY_VALUE
  uintptr_t address;
  size_t size;

  operator Bytes() const { return {pointerTo<uint8_t>(address), size}; }
};

Span spanOf(Bytes bytes);
Span spanOf(const char* text);

// A filter or a builder that JavaScript owns. The address is 0 if it could not be made.
struct Reference {
  BLOOMERY_VALUE
  uintptr_t address;

  template <typename T>
  T& as() const {
    return *pointerTo<T>(address);
  }
};

template <typename T>
Reference own(std::unique_ptr<T> made) {
  return {reinterpret_cast<uintptr_t>(made.release())};
}

struct SettingsValue {
  BLOOMERY_VALUE
  size_t scheme;
  size_t keyRule;
  Span salt;
  double capacity;
  double targetRate;

  operator Settings() const {
    return {static_cast<Scheme>(scheme), static_cast<KeyRule>(keyRule),
            load<Salt>(Bytes(salt).data()), integer(capacity), targetRate};
  }
};

struct ShapeValue {
  BLOOMERY_VALUE
  double bitCount;
  double hashCount;

  operator Shape() const { return {integer(bitCount), integer(hashCount)}; }
};

struct RotationValue {
  BLOOMERY_VALUE
  double generations;
  double periodMs;
};

struct Description {
  BLOOMERY_VALUE
  Span kind;
  size_t scheme;
  size_t keyRule;
  Span salt;
  double capacity;
  double targetRate;
  double generation;  // -1 if there is none, as for asOf
  double asOf;
};

struct StatsValue {
  BLOOMERY_VALUE
  double bitCount;
  double setBits;
  double estimatedCount;
  double falsePositiveRate;
  bool overloaded;
};

struct ErrorValue {
  BLOOMERY_VALUE
  size_t code;
  Span message;
  Span subject;
  double first;
  double second;
};

// The memory through which keys go in and answers come out.
struct ExchangeValue {
  BLOOMERY_VALUE
  Span input;
  Span offsets;
  Span answers;
};

}  // namespace bloomery::wasm
