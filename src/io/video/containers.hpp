// What the outer structure of a video's file tells.
#pragma once

#include "io/bytes.hpp"

namespace aco_edges::io {

// By the first 512 bytes. Playlists are none: they would make FFmpeg open other files.
bool begins_as_video(ByteSpan bytes);

// Whether the whole file is shorter than it says. A stream that states no length never is.
bool is_cut_off_video(ByteSpan bytes);

}  // namespace aco_edges::io
