// The engine of bloomery/query: the views, and nothing that builds or changes a filter.
#include "bloomery/filter_view.hpp"
#include "kinds/lookup.hpp"
#include "schemes/xxh64.hpp"
#include "small.hpp"

namespace bloomery::wasm {

// Opening sets every member, so bare memory will do for a view.
static_assert(sizeof(FilterView) <= kViewBytes && std::is_trivially_copyable_v<FilterView>);

namespace {

// The other names need not be in the download.
constexpr const char* nameIfViewed(const KindRow& row) { return row.view ? row.name : nullptr; }

}  // namespace

EXPORT(openView)(FilterView* view, const uint8_t* file, size_t size) {
  return outcome(view->open({file, size}, lastError));
}

EXPORT(query)(const FilterView* view, const uint8_t* key, size_t size) {
  return view->mightContain({key, size});
}

EXPORT(isAllowed)(const FilterView* view, const uint8_t* key, size_t size) {
  return view->isAllowed({key, size});
}

// Writes the key's unsalted XXH64 over its first 8 bytes. It chooses the key's shard.
EXPORT(hashInPlace)(uint8_t* key, size_t size) { store(key, xxh64(key, size, 0)); }

EXPORT(kind)(const FilterView* view) { return lookUp<nameIfViewed>(view->kind()); }
EXPORT(keyRule)(const FilterView* view) { return static_cast<int>(view->settings().keyRule); }
EXPORT(byteSize)(const FilterView* view) { return static_cast<size_t>(view->byteSize()); }
// These two are -1 if the file has none.
EXPORT(generation)(const FilterView* view) { return static_cast<double>(view->stamp().generation); }
EXPORT(asOf)(const FilterView* view) { return static_cast<double>(view->stamp().asOf); }

}  // namespace bloomery::wasm
