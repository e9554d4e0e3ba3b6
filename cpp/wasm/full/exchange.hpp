// How bytes and errors pass between JavaScript and the core. ts/engine/full/ is the other side.
#pragma once

#include "values.hpp"

namespace bloomery::wasm {

// Where every call puts its error. JavaScript looks after each call, and takes it.
extern Error lastError;
// Bytes on their way out. They live until release().
extern Buffer output;

ExchangeValue exchange();
ErrorValue takeError();
// Room for input that is larger than the exchange's, until release().
uintptr_t reserveInput(double size);
void release();

// The keys at `address` whose offsets are in the exchange, and where their answers go.
KeyBatch chunkAt(uintptr_t address, size_t count);
uint8_t* chunkAnswers();

}  // namespace bloomery::wasm
