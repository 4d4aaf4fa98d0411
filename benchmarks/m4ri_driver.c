/* M4RI's rank and solve, for benchmarks/lightsout.py to load. A row is (n + 63) / 64 words, lowest column first. */
#include <m4ri/m4ri.h>
#include <string.h>

mzd_t *load(const word *rows, int height, int width) {
    mzd_t *matrix = mzd_init(height, width);
    for (int i = 0; i < height; i++)
        memcpy(mzd_row(matrix, i), rows + (size_t)i * matrix->width, matrix->width * sizeof(word));
    return matrix;
}

void release(mzd_t *matrix) { mzd_free(matrix); }

/* Each of these overwrites its arguments. */
int rank_by_four_russians(mzd_t *matrix) { return mzd_echelonize_m4ri(matrix, 0, 0); }

int rank_by_pluq(mzd_t *matrix) { return mzd_echelonize_pluq(matrix, 0); }

int solve(mzd_t *matrix, mzd_t *target) { return mzd_solve_left(matrix, target, 0, 1); }
