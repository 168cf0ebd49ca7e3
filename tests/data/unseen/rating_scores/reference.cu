#include <cuda_runtime.h>

/**
 * @brief Computes the predicted rating for every (user, item) pair.
 *
 * Each thread is responsible for a single element of the output matrix.
 */
__global__ void predict_ratings_kernel(const float* __restrict__ user_factors,
                                       const float* __restrict__ item_factors,
                                       const float* __restrict__ user_bias,
                                       const float* __restrict__ item_bias,
                                       float* __restrict__ scores, float global_mean, int num_users,
                                       int num_items, int rank) {
    // Calculate the global thread indices
    const int item = blockIdx.x * blockDim.x + threadIdx.x;
    const int user = blockIdx.y * blockDim.y + threadIdx.y;

    // Boundary check
    if (user < num_users && item < num_items) {
        // Accumulate the dot product of the latent vectors
        float dot = 0.0f;
        for (int f = 0; f < rank; ++f) {
            dot += user_factors[user * rank + f] * item_factors[item * rank + f];
        }

        // Add the bias terms and store the result
        scores[user * num_items + item] = global_mean + user_bias[user] + item_bias[item] + dot;
    }
}

extern "C" void solve(const float* user_factors, const float* item_factors, const float* user_bias,
                      const float* item_bias, float* scores, float global_mean, int num_users,
                      int num_items, int rank) {
    const dim3 blockSize(16, 16);
    const dim3 gridSize((num_items + blockSize.x - 1) / blockSize.x,
                        (num_users + blockSize.y - 1) / blockSize.y);

    predict_ratings_kernel<<<gridSize, blockSize>>>(user_factors, item_factors, user_bias,
                                                    item_bias, scores, global_mean, num_users,
                                                    num_items, rank);
}
