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

// The results are the kind's name, the key rule, the size, and the stamp with -1 where it has none.
EXPORT(openView)(FilterView* view, const uint8_t* file, size_t size) {
  if (!view->open({file, size}, lastError)) return outcome(lastError);
  return outcome(0, addressOf(lookUp<nameIfViewed>(view->kind())),
                 static_cast<double>(view->settings().keyRule), real(view->byteSize()),
                 static_cast<double>(view->stamp().generation),
                 static_cast<double>(view->stamp().asOf));
}

EXPORT(query)(const FilterView* view, const uint8_t* key, size_t size) {
  return view->mightContain({key, size});
}

EXPORT(isAllowed)(const FilterView* view, const uint8_t* key, size_t size) {
  return view->isAllowed({key, size});
}

// Writes an aligned key's unsalted XXH64 over its first 8 bytes. It chooses the key's shard.
EXPORT(hashInPlace)(uint64_t* key, size_t size) {
  *key = xxh64(reinterpret_cast<uint8_t*>(key), size, 0);
}

}  // namespace bloomery::wasm
