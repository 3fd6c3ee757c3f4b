/*
 * OpenSSL's side of HxtComparison. For each line "fixed" or "variable" it prints the nanoseconds for one power on
 * P-256. Its results stay projective, and its points are neither decoded nor checked, so it does less than our side.
 */
#include <openssl/ec.h>
#include <openssl/obj_mac.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { SCALARS = 64, SAMPLE_NANOS = 150000000 };

static double nanos(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

int main(void) {
    EC_GROUP *group = EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1);
    EC_POINT *base = EC_POINT_new(group), *power = EC_POINT_new(group);
    BN_CTX *context = BN_CTX_new();
    BIGNUM *scalars[SCALARS];
    int works = 1;
    for (int i = 0; i < SCALARS; i++) {
        scalars[i] = BN_new();
        works &= BN_rand_range(scalars[i], EC_GROUP_get0_order(group));
    }
    works &= EC_POINT_mul(group, base, scalars[0], NULL, NULL, context);
    for (char task[16]; works && fgets(task, sizeof task, stdin);) {
        int is_fixed = strcmp(task, "fixed\n") == 0, powers = 0;
        double start = nanos();
        for (; nanos() - start < SAMPLE_NANOS; powers += SCALARS) {
            for (int i = 0; i < SCALARS; i++) {
                works &= is_fixed ? EC_POINT_mul(group, power, scalars[i], NULL, NULL, context)
                                  : EC_POINT_mul(group, power, NULL, base, scalars[i], context);
            }
        }
        if (works) {
            printf("%f\n", (nanos() - start) / powers);
            fflush(stdout);
        }
    }
    return !works;
}
