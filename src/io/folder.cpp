#include "io/folder.hpp"

#include <algorithm>
#include <set>

#include "io/file_identity.hpp"
#include "io/files.hpp"
#include "io/formats/opencv_codecs.hpp"
#include "io/formats/recognise.hpp"

namespace aco_edges::io {
namespace {

namespace fs = std::filesystem;

bool is_image(const fs::directory_entry& entry) {
  std::error_code broken_link;
  if (!entry.is_regular_file(broken_link) && !broken_link) return false;  // A pipe would block.
  if (has_image_extension(entry.path())) return true;
  try {
    const Bytes head = glance_at(entry.path(), kSignatureLength);
    return find_format(head) || opencv_knows(head);
  } catch (const FileError&) {
    return false;
  }
}

// Folders that are yet to be listed. Those behind fewer links come first, so that a folder with several
// names is listed under its own, whatever the order of the entries on the disk.
using FolderQueue = std::set<std::pair<int, fs::path>>;

void add_folder(const fs::path& folder, int links, FolderListing& listing, FolderQueue& below) {
  std::error_code error;
  for (fs::directory_iterator entries(folder, error), end; entries != end; entries.increment(error)) {
    const fs::path& path = entries->path();
    if (path.filename().native().starts_with('.')) continue;
    std::error_code missing;
    if (entries->is_directory(missing)) {
      below.emplace(links + (entries->is_symlink(missing) ? 1 : 0), path);
    } else if (is_image(*entries)) {
      listing.images.push_back(path);
    } else {
      ++listing.other_files;
    }
  }
  if (error) throw FileError(folder, "cannot list the folder", error.value());
}

}  // namespace

FolderListing list_images(const fs::path& folder, bool recursive, const fs::path& excluded) {
  FolderListing listing;
  FolderQueue queue;
  add_folder(folder, 0, listing, queue);
  std::set visited{identify(folder), identify(excluded.empty() ? folder : excluded)};
  while (recursive && !queue.empty()) {
    const auto [links, next] = queue.extract(queue.begin()).value();
    try {
      const std::optional<FileIdentity> identity = identify(next);
      if (!identity || visited.insert(identity).second) add_folder(next, links, listing, queue);
    } catch (const FileError& unreadable) {
      listing.unreadable_folders.push_back(unreadable);
    }
  }
  std::ranges::sort(listing.images, {}, &fs::path::native);
  return listing;
}

}  // namespace aco_edges::io
