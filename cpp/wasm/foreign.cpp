// The engine of bloomery/foreign.
#include "bloomery/foreign_view.hpp"
#include "small.hpp"

namespace bloomery::wasm {

struct View {
  ForeignView filter;
  int keyRule;  // the caller's, since these files record none
};

// Opening sets every member, so bare memory will do for a view.
static_assert(sizeof(View) <= kViewBytes && std::is_trivially_copyable_v<View>);

EXPORT(openView)(View* view, const uint8_t* file, size_t size, ForeignFormat format, int keyRule) {
  view->keyRule = keyRule;
  return outcome(view->filter.open(format, {file, size}, lastError));
}

EXPORT(query)(const View* view, const uint8_t* key, size_t size) {
  return view->filter.mightContain({key, size});
}

EXPORT(isAllowed)() { return false; }

EXPORT(kind)() { return "foreign"; }
EXPORT(keyRule)(const View* view) { return view->keyRule; }
EXPORT(byteSize)(const View* view) { return static_cast<size_t>(view->filter.byteSize()); }
// These files have no stamp.
EXPORT(generation)() { return -1; }
EXPORT(asOf)() { return -1; }

EXPORT(version)(const View* view) { return view->filter.version(); }
EXPORT(hashCount)(const View* view) { return view->filter.hashCount(); }
EXPORT(bitCount)(const View* view) { return static_cast<double>(view->filter.bitCount()); }
EXPORT(setBits)(const View* view) { return static_cast<double>(view->filter.countSetBits()); }

}  // namespace bloomery::wasm
