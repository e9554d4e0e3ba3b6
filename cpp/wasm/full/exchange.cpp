#include "exchange.hpp"

#include <emscripten/emscripten.h>

namespace bloomery::wasm {
namespace {

// A chunk is small enough to stay in the processor's cache between the copy and the hashing.
constexpr size_t kChunkKeys = 4096;
uint32_t offsets[kChunkKeys + 1];
uint8_t answers[kChunkKeys];
alignas(64) uint8_t input[size_t{128} * 1024];  // as INPUT_BYTES in ts/engine/full/core.ts

[[clang::no_destroy]] Buffer largeInput;

}  // namespace

Error lastError;
[[clang::no_destroy]] Buffer output;

void* nextSlot() {
  // More slots than any call has values, each the size of the largest value.
  static std::aligned_union_t<0, Description, SettingsValue, StatsValue, ErrorValue> slots[8];
  static size_t used = 0;
  return &slots[used++ % std::size(slots)];
}

Span spanOf(Bytes bytes) { return {reinterpret_cast<uintptr_t>(bytes.data()), bytes.size()}; }
Span spanOf(const char* text) { return {reinterpret_cast<uintptr_t>(text), std::strlen(text)}; }

ExchangeValue exchange() {
  return {spanOf(input), spanOf({reinterpret_cast<uint8_t*>(offsets), sizeof offsets}),
          spanOf(answers)};
}

ErrorValue takeError() {
  const auto [code, message, subject, values] = std::exchange(lastError, {});
  return {static_cast<size_t>(code), spanOf(message), spanOf(subject), values[0], values[1]};
}

uintptr_t reserveInput(double size) {
  return largeInput.resize(integer(size), lastError)
             ? reinterpret_cast<uintptr_t>(largeInput.data())
             : 0;
}

void release() {
  largeInput = Buffer();
  output = Buffer();
}

KeyBatch chunkAt(uintptr_t address, size_t count) {
  return {pointerTo<uint8_t>(address), offsets, count};
}

uint8_t* chunkAnswers() { return answers; }

extern "C" EMSCRIPTEN_KEEPALIVE bool hasFailed() { return lastError.code != ErrorCode::kNone; }

}  // namespace bloomery::wasm
