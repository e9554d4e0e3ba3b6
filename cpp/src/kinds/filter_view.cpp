#include "bloomery/filter_view.hpp"

#include "format/header.hpp"
#include "kinds/lookup.hpp"

namespace bloomery {

bool FilterView::open(Bytes file, Error& error) {
  Reader body(file, error);
  if (!readHeader(body, kind_, settings_, stamp_, error)) return false;
  type_ = lookUp<&KindRow::view>(kind_);
  if (type_ == nullptr) {
    return error.set(ErrorCode::kWrongKind, R"(the file needs the main entry, "bloomery")");
  }
  hasher_ = Hasher(settings_.scheme, settings_.salt);
  return type_->read(room_, settings_, body, byteSize_);
}

}  // namespace bloomery
