// The part of a patch between two patchable filters that says what was removed and what was added.
// docs/internals/format.md has the layout.
#pragma once

#include "bloomery/kinds.hpp"
#include "bloomery/prefix_list.hpp"
#include "format/frame.hpp"
#include "patches/gap_code.hpp"

namespace bloomery::list_edits {

// What comes before the lists in a file: the header, the precision and the key count.
inline constexpr size_t kHeadBytes = frame::kFilter.headerBytes + PrefixList::kFieldBytes;

// Each of these takes the content of a file, which is all but its checksum.

inline bool hasLists(Bytes content) {
  constexpr size_t kKindAt = 10;
  return content[kKindAt] == static_cast<uint8_t>(Kind::kPatchable);
}

// False if a file is malformed, or there is no memory for its lists.
bool write(Bytes base, Bytes result, gap_code::BitWriter& out);

// Fills in the lists of `result`, which has its head and then zeros.
[[nodiscard]] bool apply(Bytes base, std::span<uint8_t> result, gap_code::BitReader& in,
                         Error& error);

}  // namespace bloomery::list_edits
