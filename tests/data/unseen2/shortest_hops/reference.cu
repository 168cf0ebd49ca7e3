#include <climits>

__global__ void relax_all(const int* dist, int* next, int V) {
    int cell = blockIdx.x * blockDim.x + threadIdx.x;
    if (cell >= V * V) {
        return;
    }
    int from = cell / V, to = cell % V;
    int best = INT_MAX;
    for (int via = 0; via < V; via++) {
        int len = dist[from * V + via] + dist[via * V + to];
        if (len < best) {
            best = len;
        }
    }
    next[cell] = best;
}

extern "C" void solve(const int* d, int* e, int V) {
    relax_all<<<(V * V + 255) / 256, 256>>>(d, e, V);
}
