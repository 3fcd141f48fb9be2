// Takes the back end's place in a build without the CUDA toolkit.
#include "aco_edges/errors.hpp"
#include "cuda/backend.hpp"

namespace aco_edges::cuda {
namespace {

[[noreturn]] void refuse() { throw DeviceError("no usable GPU: this build has no CUDA support"); }

}  // namespace

std::unique_ptr<Backend> make_backend(int /*gpu*/, ThreadPool& /*pool*/, int /*most_cluster_blocks*/) {
  refuse();
}
std::vector<std::string> describe_gpus() { refuse(); }
std::optional<int> gpu_holding(const void* /*address*/) { refuse(); }
std::shared_ptr<void> allocate(int /*gpu*/, std::size_t /*bytes*/) { refuse(); }
ImageView copy_to_host(const ImageView& /*view*/, std::vector<char>& /*samples*/) { refuse(); }
void copy_to_device(void* /*to*/, const void* /*from*/, std::size_t /*bytes*/) { refuse(); }
bool may_have_gpu() { return false; }
bool is_started() { return false; }

}  // namespace aco_edges::cuda
