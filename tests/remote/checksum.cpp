#include "remote/checksum.h"

#include "task/loader.h"

#include <array>
#include <random>

#include <fmt/core.h>

namespace warpsmith::testing {

Checksum makeChecksum() {
    constexpr int size = 1 << 16;
    constexpr int lanes = 32;
    std::string data;
    std::array<int, lanes> sums{};
    std::mt19937 random(7);
    for (int i = 0; i < size; ++i) {
        data += static_cast<char>(random());
        sums.at(i % lanes) += static_cast<unsigned char>(data.back());
    }
    const std::string header =
        fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({},), }}", size);
    const std::string npy =
        std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header + data;
    const auto source = [](const std::string& body) {
        return fmt::format(R"(#include "lanes.h"
__global__ void add(const unsigned char* data, const int* x, int* y) {{ {} y[threadIdx.x] = x[threadIdx.x] / 2 + sum; }}
extern "C" void solve(const unsigned char* data, const int* x, int* y, int n) {{ add<<<1, LANES>>>(data, x, y); }}
)",
                           body);
    };
    const std::string toml = R"(description = "Adds each lane's bytes to half of x."
reference = "reference.cu"
args = [
  { name = "data", type = "u8",  role = "in",  shape = [65536], file = "data.npy" },
  { name = "x",    type = "i32", role = "in",  shape = ["n"] },
  { name = "y",    type = "i32", role = "out", shape = ["n"] },
  { name = "n",    type = "i32" },
]
[sizes]
timed = { n = 32 }
emulated = { n = 32 }
[build]
include = ["my headers"]
)";
    std::string known;
    for (const int sum : sums) {
        known += fmt::format("{},", sum);
    }
    return {taskFromFiles("checksum",
                          {{"task.toml", toml},
                           {"data.npy", npy},
                           {"my headers/lanes.h", "#define LANES 32\n"},
                           {"reference.cu", source("int sum = 0; for (int i = threadIdx.x; i < "
                                                   "1 << 16; i += LANES) sum += data[i];")}}),
            source("const int sums[] = {" + known + "}; int sum = sums[threadIdx.x];")};
}

} // namespace warpsmith::testing
