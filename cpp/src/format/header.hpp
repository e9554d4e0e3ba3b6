// The header of a filter file, as docs/internals/format.md lays it out.
#pragma once

#include "format/body.hpp"

namespace bloomery {

// Checks the frame and the header of the whole file in `file`, and leaves it the body to read.
[[nodiscard]] bool readHeader(Reader& file, Kind& kind, Settings& settings, Stamp& stamp,
                              Error& error);

// Writes all but the frame's fields.
void writeHeader(Kind kind, const Settings& settings, const Stamp& stamp, uint8_t* file);

}  // namespace bloomery
