#pragma once

#include "bloomery/bytes.hpp"

namespace bloomery {

// Copy-on-write for an array: it keeps each page as it was before its first change. So it takes
// little memory for a few changes, and no more than the array for any number.
class UndoLog {
 public:
  UndoLog() = default;
  UndoLog(const UndoLog&) = delete;
  UndoLog& operator=(const UndoLog&) = delete;
  ~UndoLog() { stop(false); }

  void start(std::span<uint8_t> array) { array_ = array; }
  bool watches(const uint8_t* array) const { return array == array_.data(); }
  // Call it before the byte at `offset` changes.
  [[nodiscard]] bool save(size_t offset, Error& error);
  // Frees the log, after putting the array back as it was if `undo` is set.
  void stop(bool undo);

 private:
  static constexpr size_t kPageBytes = 1024;
  struct Page : Allocated {
    uint8_t bytes[kPageBytes];
  };

  std::span<uint8_t> pageAt(size_t index) const;

  std::span<uint8_t> array_;
  Buffer copies_;  // a Page* for each page, null until it is saved
};

}  // namespace bloomery
