__global__ void PositionIds(const int* ids, int* pos, const int rows, const int len) {
    const unsigned r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows) {
        return;
    }
    ids += r * len;
    pos += r * len;
    int seen = 0;
    for (int i = 0; i < len; i++) {
        const bool real = ids[i] != 0;
        seen += real ? 1 : 0;
        pos[i] = real ? seen : 0;
    }
}

extern "C" void solve(const int* ids, int* pos, int rows, int len) {
    PositionIds<<<(rows + 255) / 256, 256>>>(ids, pos, rows, len);
}
