// Translated from SUBROUTINE LEGSYN. Arrays keep their Fortran layout and 1-based indices.
typedef double real8;

#define PNM(j, n) pnm[((j) - 1) + ((n) - 1) * nlat]
#define SPEC(n, l) spec[((n) - 1) + ((l) - 1) * nwave]
#define FLD(j, l) fld[((j) - 1) + ((l) - 1) * nlat]

__global__ void legsyn(const real8* pnm, const real8* filt, const real8* spec, real8* fld, int nlat,
                       int nwave, int nfld) {
    int j = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int l = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (j > nlat || l > nfld) {
        return;
    }

    real8 zsum = 0.0;
    for (int n = 1; n <= nwave; n++) {
        zsum = zsum + PNM(j, n) * filt[n - 1] * SPEC(n, l);
    }
    FLD(j, l) = zsum;
}

extern "C" void solve(const real8* pnm, const real8* filt, const real8* spec, real8* fld, int nlat,
                      int nwave, int nfld) {
    dim3 tblock(32, 4, 1);
    dim3 grid((nlat + 31) / 32, (nfld + 3) / 4, 1);
    legsyn<<<grid, tblock>>>(pnm, filt, spec, fld, nlat, nwave, nfld);
}
