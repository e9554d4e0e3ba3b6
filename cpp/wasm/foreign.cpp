// The engine of bloomery/foreign.
#include "arithmetic.hpp"
#include "bloomery/foreign_view.hpp"
#include "small.hpp"

namespace bloomery::wasm {

// Opening sets every member, so bare memory will do for a view.
static_assert(sizeof(ForeignView) <= kViewBytes && std::is_trivially_copyable_v<ForeignView>);

// The results are as in query.cpp. These files record no key rule, and have no stamp.
EXPORT(openView)(ForeignView* view, const uint8_t* file, size_t size, ForeignFormat format,
                 int keyRule) {
  if (!view->open(format, {file, size}, lastError)) return outcome(lastError);
  return outcome(0, addressOf("foreign"), keyRule, real(view->byteSize()), -1, -1);
}

EXPORT(query)(const ForeignView* view, const uint8_t* key, size_t size) {
  return view->mightContain({key, size});
}

EXPORT(isAllowed)() { return false; }

EXPORT(shape)(const ForeignView* view) {
  return outcome(0, view->version(), view->hashCount(), real(view->bitCount()),
                 real(view->countSetBits()));
}

}  // namespace bloomery::wasm
