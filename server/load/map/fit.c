// Newton's method on the wishes that are not met, with a sparse Cholesky factorisation for each
// step and a search along it.
#include "load/map/fit.h"

#define NCOMPLEX
#include <suitesparse/cs.h>

#define FIRST_STRICTNESS 1e-4
#define ROUNDS 5 // each ten times as strict as the last
#define STEPS_PER_ROUND 8
#define SETTLED_M 0.02
#define HALVINGS 12
#define DAMPING 1e-6 // keeps a height that nothing holds where it is

typedef struct {
    const Wishes *wishes;
    double *heights_m;
    uint32_t count;
    double strictness; // the share of their weight that rules have so far
    double *step_m;
    cs_dis *ordering; // the matrix has every wish's entries, met or not, so one ordering serves
} Fit;

static double sum_of(const Wish *wish, const double *values) {
    double sum = 0;
    for (uint32_t i = 0; i < wish->count; i++) {
        sum += wish->factors[i] * values[wish->heights[i]];
    }
    return sum;
}

static double miss_of(const Wish *wish, double sum) {
    return sum - CLAMP(sum, wish->low, wish->high);
}

// Of the parabola that touches the cost at this miss.
static double stiffness_of(const Fit *fit, const Wish *wish, double miss) {
    if (miss == 0 && wish->low < wish->high) {
        return 0;
    }
    return wish->weight * (wish->is_rule ? fit->strictness : 1) *
           (fabs(miss) > wish->give ? wish->give / fabs(miss) : 1);
}

// Returns the upper triangle of the Hessian, and leaves the downhill gradient in the step.
static cs_di *linearise(Fit *fit) {
    const int size = (int)fit->count;
    cs_di *entries = cs_di_spalloc(size, size, size, true, true);
    bool has_room = entries != NULL;
    for (int i = 0; i < size; i++) {
        has_room = has_room && cs_di_entry(entries, i, i, DAMPING);
        fit->step_m[i] = 0;
    }
    ARRAY_EACH (const Wish, wish, fit->wishes) {
        const double miss = miss_of(wish, sum_of(wish, fit->heights_m));
        const double stiffness = stiffness_of(fit, wish, miss);
        for (uint32_t a = 0; a < wish->count; a++) {
            fit->step_m[wish->heights[a]] -= stiffness * miss * wish->factors[a];
            for (uint32_t b = 0; b < wish->count; b++) {
                has_room =
                    has_room && (wish->heights[a] > wish->heights[b] ||
                                 cs_di_entry(entries, (int)wish->heights[a], (int)wish->heights[b],
                                             stiffness * wish->factors[a] * wish->factors[b]));
            }
        }
    }
    cs_di *matrix = has_room ? cs_di_compress(entries) : NULL;
    REQUIRE(matrix != NULL && cs_di_dupl(matrix), "out of memory");
    cs_di_spfree(entries);
    return matrix;
}

// False if rounding has left the matrix with no factor.
static bool find_step(Fit *fit) {
    const int size = (int)fit->count;
    cs_di *matrix = linearise(fit);
    fit->ordering = fit->ordering != NULL ? fit->ordering : cs_di_schol(1, matrix);
    cs_din *factor = cs_di_chol(matrix, fit->ordering);
    const bool found = factor != NULL;
    if (found) {
        double *ordered = NEW(double, fit->count);
        cs_di_ipvec(fit->ordering->pinv, fit->step_m, ordered, size);
        cs_di_lsolve(factor->L, ordered);
        cs_di_ltsolve(factor->L, ordered);
        cs_di_pvec(fit->ordering->pinv, ordered, fit->step_m, size);
        free(ordered);
    }
    cs_di_nfree(factor);
    cs_di_spfree(matrix);
    return found;
}

static bool is_downhill(const Fit *fit, double share) {
    double slope = 0;
    ARRAY_EACH (const Wish, wish, fit->wishes) {
        const double change = sum_of(wish, fit->step_m);
        const double miss = miss_of(wish, sum_of(wish, fit->heights_m) + share * change);
        slope += stiffness_of(fit, wish, miss) * miss * change;
    }
    return slope < 0;
}

// Goes just past the lowest point, so that the wish that stopped it counts in the next step.
static double search_along_step(const Fit *fit) {
    double low = is_downhill(fit, 1) ? 1 : 0;
    double high = 1;
    for (uint32_t i = 0; i < HALVINGS && high - low > high / 16; i++) {
        const double middle = (low + high) / 2;
        *(is_downhill(fit, middle) ? &low : &high) = middle;
    }
    return high;
}

// False once there is nothing more to gain.
static bool take_step(Fit *fit) {
    if (!find_step(fit)) {
        return false;
    }
    const double share = search_along_step(fit);
    double longest_m = 0;
    for (uint32_t i = 0; i < fit->count; i++) {
        fit->heights_m[i] += share * fit->step_m[i];
        longest_m = fmax(longest_m, fabs(fit->step_m[i]));
    }
    return longest_m > SETTLED_M;
}

void fit_heights(const Wishes *wishes, double *heights_m, uint32_t count) {
    Fit fit = {wishes, .count = count, FIRST_STRICTNESS, NEW(double, count)};
    fit.heights_m = heights_m;
    for (uint32_t i = 0; i < ROUNDS; i++) {
        for (uint32_t step = 0; step < STEPS_PER_ROUND && take_step(&fit); step++) {
        }
        fit.strictness *= 10;
    }
    cs_di_sfree(fit.ordering);
    free(fit.step_m);
}
