/* The baseline: one throw at a time on R's generator, with the same geometry and stopping rule.
   Usage: obvious GRIDS LOW HIGH CAP LIMIT SEED...   Prints the total throws and the seconds taken. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint32_t mt[624];
static int position;

static void set_seed(uint32_t seed) {
    for (int i = 0; i < 51; i++) seed = 69069 * seed + 1;
    for (int i = 0; i < 624; i++) mt[i] = seed = 69069 * seed + 1;
    position = 624;
}

static inline uint32_t twist(uint32_t a, uint32_t b, uint32_t far) {
    return far ^ (((a & 0x80000000u) | (b & 0x7fffffffu)) >> 1) ^ (-(b & 1) & 0x9908b0dfu);
}

static inline double runif(void) {
    if (position == 624) {
        for (int i = 0; i < 227; i++) mt[i] = twist(mt[i], mt[i + 1], mt[i + 397]);
        for (int i = 227; i < 623; i++) mt[i] = twist(mt[i], mt[i + 1], mt[i - 227]);
        mt[623] = twist(mt[623], mt[0], mt[396]);
        position = 0;
    }
    uint32_t y = mt[position++];
    y ^= y >> 11;
    y ^= (y << 7) & 0x9d2c5680u;
    y ^= (y << 15) & 0xefc60000u;
    return (y ^ (y >> 18)) * 0x1p-32;
}

static inline int crosses(double centre, double reach, double norm) {
    double offset = centre - rint(centre);
    return 4 * offset * offset * norm < reach * reach;
}

static inline int hits(int grids) {
    if (grids == 0) {
        double x = 2 * runif() - 1, y = 2 * runif() - 1;
        return x * x + y * y <= 1;
    }
    double x, y, u, v, norm;
    do {
        x = 4 * runif(), y = 4 * runif(), u = 2 * runif() - 1, v = 2 * runif() - 1;
        norm = u * u + v * v;
    } while (norm > 1);
    if (crosses(y, v, norm)) return 1;
    if (grids == 2) return crosses(x, u, norm);
    if (grids == 3)
        return crosses(x + y / 2, sqrt(3) / 2 * u + v / 2, norm) || crosses(x - y / 2, sqrt(3) / 2 * u - v / 2, norm);
    return 0;
}

int main(int argc, char **argv) {
    int grids = atoi(argv[1]);
    double low = atof(argv[2]), high = atof(argv[3]);
    long long cap = atoll(argv[4]), limit = atoll(argv[5]), total = 0;
    clock_t start = clock();
    for (int run = 6; run < argc; run++) {
        long long throws = 0, attempt = 0, misses = 0;
        set_seed(atoi(argv[run]));
        while (throws < limit) {
            throws++, attempt++;
            misses += !hits(grids);
            if (low * attempt < misses && misses < high * attempt) break;
            if (attempt == cap) {
                set_seed(rint(0.5 + 1e9 * runif()));
                attempt = misses = 0;
            }
        }
        total += throws;
    }
    printf("%lld %f\n", total, (double)(clock() - start) / CLOCKS_PER_SEC);
}
