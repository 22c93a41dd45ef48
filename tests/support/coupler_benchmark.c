#include "support/coupler_benchmark.h"

#include "support/rig.h"
#include "support/tracks.h"

#define START_M 3000.0
#define FINISH_M 50000.0
#define POINT_SPACING_M 5.0
#define CURVE_SPACING_M 4000.0
#define NOTCHES 8
#define DYNAMIC_FULL_MPS 1.39
#define TOP_MPS 40
#define LONGEST_S 20000

typedef struct {
    double effort_n;
    double power_w;
    double dynamic_n;
    double dynamic_w;
} Motors;

static double traction_n(Motors motors, double notch, double speed_mps) {
    const double share = notch / NOTCHES;
    return fmin(share * motors.effort_n, share * share * motors.power_w / fmax(speed_mps, 0.01));
}

static double dynamic_n(Motors motors, double notch, double speed_mps) {
    const double rising_n = motors.dynamic_n * speed_mps / DYNAMIC_FULL_MPS;
    const double falling_n = motors.dynamic_w / fmax(speed_mps, 0.01);
    if (notch >= 7) {
        return speed_mps <= 11.94 ? fmin(rising_n, motors.dynamic_n - 10 * speed_mps) : falling_n;
    }
    const double level_n = motors.dynamic_n * notch / (notch <= 3 ? 8.7 : 7.5) - 10 * speed_mps;
    return fmin(level_n, fmin(rising_n, falling_n));
}

// Each curve is a 50 m transition, a 300 m arc and a 50 m transition.
static double curvature_per_m(double at_m) {
    static const double radii_m[] = {1000, 800, 600, 400, 300, 200, 200, 300, 400, 600, 800, 1000};
    const uint32_t curve = (uint32_t)(at_m / CURVE_SPACING_M);
    if (curve == 0 || curve > COUNT_OF(radii_m)) {
        return 0;
    }
    const double into_m = at_m - curve * CURVE_SPACING_M;
    const double share = CLAMP(fmin(into_m, 400 - into_m) / 50, 0, 1);
    return (curve % 2 == 0 ? share : -share) / radii_m[curve - 1];
}

static Track *build_line(const char *folder) {
    Csv gradients = csv_read(folder, "gradient.csv");
    Points points = {0};
    Vec3 at = {0};
    double heading_rad = 0;
    uint32_t row = 0;
    for (uint32_t i = 0; i * POINT_SPACING_M < FINISH_M + 1000; i++) {
        const double middle_m = (i + 0.5) * POINT_SPACING_M;
        while (row + 1 < gradients.rows && csv_real(&gradients, row + 1, "location_m") < middle_m) {
            row++;
        }
        ARRAY_PUSH(&points, at);
        heading_rad += curvature_per_m(i * POINT_SPACING_M) * POINT_SPACING_M;
        const Vec2 step = vec2_scale(vec2_at_angle(heading_rad), POINT_SPACING_M);
        at = (Vec3){at.x + step.x, at.y + step.y,
                    at.z + csv_real(&gradients, row, "gradient_pct") / 100 * POINT_SPACING_M};
    }
    TrackPlan plan = {0};
    track_plan_add_run(&plan, "line", points.items, points.count, track_default_traits());
    ARRAY_FREE(&points);
    csv_free(&gradients);
    return plan_build(&plan);
}

static uint32_t find_vehicle(const Csv *vehicles, const char *name) {
    uint32_t row = 0;
    while (strcmp(csv_text(vehicles, row, "name"), name) != 0) {
        row++;
    }
    return row;
}

static Motors motors_of(const Csv *vehicles, uint32_t row) {
    return (Motors){csv_real(vehicles, row, "effort_kn") * 1000,
                    csv_real(vehicles, row, "power_kw") * 1000,
                    csv_real(vehicles, row, "dynamic_brake_kn") * 1000,
                    csv_real(vehicles, row, "dynamic_brake_kw") * 1000};
}

// The leading vehicle meets 3.2 times the resistance.
static Stock build_stock(const Csv *vehicles, uint32_t row, const Csv *gear, bool leading) {
    const double mass_t = csv_real(vehicles, row, "mass_t");
    const double factor = leading ? 3.2 : 1;
    Stock stock = stock_make(leading ? "leader" : csv_text(vehicles, row, "name"),
                             csv_real(vehicles, row, "length_m"), mass_t * 1000);
    stock.resistance_n[0] =
        factor * mass_t * (2.943 + 89.2 / csv_real(vehicles, row, "axle_load_t"));
    stock.resistance_n[1] = factor * mass_t * 0.0306 * KMH_PER_MPS;
    stock.resistance_n[2] = factor * 0.122 * KMH_PER_MPS * KMH_PER_MPS;
    stock.coupler.slack_m = 0.01;
    stock.coupler.breaking_n = 1e9;
    for (uint32_t i = 0; i < gear->rows; i++) {
        ARRAY_PUSH(&stock.coupler.gear, (GearPoint){csv_real(gear, i, "deflection_mm") / 1000,
                                                    csv_real(gear, i, "loading_kN") * 1000,
                                                    csv_real(gear, i, "unloading_kN") * 1000});
    }
    const Motors motors = motors_of(vehicles, row);
    for (uint32_t i = 0; motors.effort_n > 0 && i <= TOP_MPS * 10; i++) {
        const double speed_mps = i / 10.0;
        ARRAY_PUSH(&stock.tractive_effort,
                   (EffortPoint){speed_mps, traction_n(motors, NOTCHES, speed_mps)});
        ARRAY_PUSH(&stock.dynamic_brake,
                   (EffortPoint){speed_mps, dynamic_n(motors, NOTCHES, speed_mps)});
    }
    return stock;
}

// Wagons that run in pairs are joined by a bar with no slack.
static void fit_bars(Fleet *fleet, const Csv *vehicles) {
    Train *train = fleet->trains.items;
    for (uint32_t i = 1; i + 1 < train->count; i++) {
        if (csv_real(vehicles, find_vehicle(vehicles, fleet_stock(fleet, i)->name), "paired") !=
            0) {
            fleet->vehicles.slack_m[i] = 0;
            fleet->vehicles.gap_m[i++] = 0;
        }
    }
}

// `consist` reads "loco1*2 wagon1*50". Gives the leading locomotive's motors too.
static Rig build_rig(BenchmarkFolders folders, const char *consist, Motors *motors) {
    Csv vehicles = csv_read(folders.trains, "vehicles.csv");
    Csv gear = csv_read(folders.published, "draft_gear.csv");
    World *world = world_create("benchmark");
    world->adhesion = ADHESION_IDEAL;
    world->track = build_line(folders.published);
    TrainPlan plan = {text_copy("A"),
                      .front = cursor_at(world->track, (RunId){1}, START_M, FORWARD)};
    char *words = text_copy(consist);
    for (char *rest = words; rest != NULL;) {
        char *count = strsep(&rest, " ");
        const uint32_t row = find_vehicle(&vehicles, strsep(&count, "*"));
        const StockId stock = world_add_stock(world, build_stock(&vehicles, row, &gear, false));
        for (long left = count != NULL ? strtol(count, NULL, 10) : 1; left > 0; left--) {
            ARRAY_PUSH(&plan.consist, stock);
            if (plan.consist.count == 1) {
                plan.consist.items[0] =
                    world_add_stock(world, build_stock(&vehicles, row, &gear, true));
                *motors = motors_of(&vehicles, row);
            }
        }
    }
    ARRAY_PUSH(&world->trains, plan);
    const Rig rig = rig_of_world(world);
    fit_bars(rig.fleet, &vehicles);
    free(words);
    csv_free(&vehicles);
    csv_free(&gear);
    return rig;
}

static double notch_at(const Csv *controls, double time_s) {
    uint32_t row = 0;
    while (row + 1 < controls->rows && csv_real(controls, row + 1, "t_s") <= time_s) {
        row++;
    }
    return csv_real(controls, row, "notch");
}

// A notch is a share of the full force that depends on the speed.
static void set_levers(Cab *cab, Motors motors, double notch, double speed_mps) {
    const double speed = fmax(speed_mps, 0.01);
    cab->throttle =
        (float)(traction_n(motors, fmax(notch, 0), speed) / traction_n(motors, NOTCHES, speed));
    cab->dynamic_brake =
        notch < 0 ? (float)(dynamic_n(motors, -notch, speed) / dynamic_n(motors, NOTCHES, speed))
                  : 0;
}

BenchmarkFigures benchmark_run(BenchmarkFolders folders, const Csv *trains, uint32_t row) {
    Csv controls = csv_read(folders.published, csv_text(trains, row, "controls"));
    const double from_s = csv_real(trains, row, "repeat_from_s");
    const double every_s = csv_real(trains, row, "repeat_every_s");
    Motors motors = {0};
    Rig rig = build_rig(folders, csv_text(trains, row, "consist"), &motors);
    Train *train = rig_train(&rig, "A");
    BenchmarkFigures figures = {0};
    double time_s = 0;
    double notch = 0;
    while (train->travel_m < FINISH_M - START_M && time_s < LONGEST_S) {
        time_s = (double)rig.fleet->tick / TICK_HZ;
        if (rig.fleet->tick % TICK_HZ == 0) {
            const bool repeating = every_s > 0 && time_s > from_s;
            notch =
                notch_at(&controls, repeating ? from_s + fmod(time_s - from_s, every_s) : time_s);
        }
        fleet_notice_cab(rig.fleet, train);
        set_levers(&train->cab, motors, notch, train_speed_mps(rig.fleet, train));
        rig_tick(&rig);
        figures.top_kmh = fmax(figures.top_kmh, train_speed_mps(rig.fleet, train) * KMH_PER_MPS);
        for (uint32_t i = 0; i < train->count; i++) {
            const double force_kn = rig.fleet->vehicles.coupler_n[i] * 0.001;
            figures.tension_kn = MAXIMUM(figures.tension_kn, force_kn);
            figures.compression_kn = MAXIMUM(figures.compression_kn, -force_kn);
        }
    }
    figures.mean_kmh = train->travel_m / time_s * KMH_PER_MPS;
    rig_free(&rig);
    csv_free(&controls);
    return figures;
}

static BenchmarkFigures combine(BenchmarkFigures a, BenchmarkFigures b,
                                double (*pick)(double, double)) {
    return (BenchmarkFigures){pick(a.mean_kmh, b.mean_kmh), pick(a.top_kmh, b.top_kmh),
                              pick(a.tension_kn, b.tension_kn),
                              pick(a.compression_kn, b.compression_kn)};
}

bool benchmark_published(BenchmarkFolders folders, const char *train, BenchmarkFigures *least,
                         BenchmarkFigures *most) {
    Csv published = csv_read(folders.published, "published.csv");
    bool found = false;
    for (uint32_t row = 0; row < published.rows; row++) {
        if (strcmp(csv_text(&published, row, "train"), train) == 0) {
            const BenchmarkFigures figures = {csv_real(&published, row, "avg_speed_kmh"),
                                              csv_real(&published, row, "max_speed_kmh"),
                                              -csv_real(&published, row, "largest_tension_kn"),
                                              csv_real(&published, row, "largest_comp_kn")};
            *least = found ? combine(*least, figures, fmin) : figures;
            *most = found ? combine(*most, figures, fmax) : figures;
            found = true;
        }
    }
    csv_free(&published);
    return found;
}
