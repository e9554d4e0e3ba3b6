#include "bloomery/undo_log.hpp"

#include <algorithm>

namespace bloomery {

std::span<uint8_t> UndoLog::pageAt(size_t index) const {
  const std::span rest = array_.subspan(index * kPageBytes);
  return rest.first(std::min(rest.size(), kPageBytes));
}

bool UndoLog::save(size_t offset, Error& error) {
  const size_t pageCount = divideUp(array_.size(), kPageBytes);
  if (copies_.size() == 0 && !copies_.resize(pageCount * sizeof(void*), error)) return false;
  Page*& copy = copies_.as<Page*>()[offset / kPageBytes];
  if (copy != nullptr) return true;
  copy = make<Page>(error).release();
  if (copy == nullptr) return false;
  const std::span page = pageAt(offset / kPageBytes);
  std::copy(page.begin(), page.end(), copy->bytes);
  return true;
}

void UndoLog::stop(bool undo) {
  for (size_t i = 0; i < copies_.size() / sizeof(void*); ++i) {
    const std::unique_ptr<Page> copy(copies_.as<Page*>()[i]);
    if (copy && undo) std::copy_n(copy->bytes, pageAt(i).size(), pageAt(i).begin());
  }
  copies_ = Buffer();
  array_ = {};
}

}  // namespace bloomery
