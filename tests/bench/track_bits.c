// usage: track_bits FILE.world
// Builds a packed world's track as a client does, and prints every number of it bit for bit. It is
// built both natively and as WebAssembly, and the two must print the same.
#include "land/land.h"
#include "proto/world_pack.h"
#include "track/track.h"

#include <inttypes.h>
#include <stdio.h>

#define POSE_STEP_M 25.0

static void print_row(const char *kind, const double *values, size_t count) {
    fputs(kind, stdout);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        printf(" %016" PRIx64, bits);
    }
    putchar('\n');
}

#define ROW(kind, ...) \
    print_row(kind, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void print_runs(const Track *track) {
    for (uint32_t index = 0; index < track->runs.count; index++) {
        const Run *run = &track->runs.items[index];
        ROW("run", run->length_m, ID_INDEX(run->ends[0]), ID_INDEX(run->ends[1]), run->piece_count);
        for (uint32_t step = 0; step * POSE_STEP_M < run->length_m; step++) {
            const Vec3 at =
                cursor_pose(track, NULL,
                            (Cursor){leg_of(ID_AT(RunId, index), FORWARD), step * POSE_STEP_M})
                    .at;
            ROW("pose", at.x, at.y, at.z);
        }
    }
}

static void print_track(const Track *track) {
    print_runs(track);
    ARRAY_EACH (const TrackPiece, piece, &track->pieces) {
        ROW("piece", piece->start.x, piece->start.y, piece->start.z, piece->heading.x,
            piece->heading.y, piece->start_m, piece->curvature_per_m, piece->gradient);
    }
    ARRAY_EACH (const Junction, junction, &track->junctions) {
        ROW("junction", junction->kind, junction->at.x, junction->at.y, junction->at.z);
    }
    for (uint32_t leg = 0; leg < track_leg_count(track); leg++) {
        for (uint32_t i = 0; i < track->exits[leg].count; i++) {
            ROW("exit", leg, ID_INDEX(track->exits[leg].items[i]));
        }
    }
}

static void print_land(const World *world) {
    Land *land = land_create(world, NULL);
    ARRAY_EACH (const Junction, junction, &world->track->junctions) {
        const Vec2 beside = {junction->at.x + 31, junction->at.y - 17};
        ROW("land", land_height_m(land, LEVEL_FINE, beside));
    }
    land_free(land);
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (file == NULL) {
        fputs("usage: track_bits FILE.world\n", stderr);
        return 2;
    }
    Bytes packed = {0};
    for (int byte; (byte = getc(file)) != EOF;) {
        ARRAY_PUSH(&packed, (uint8_t)byte);
    }
    fclose(file);
    Error error;
    World *world = world_unpack(&packed, &error);
    if (world == NULL) {
        fprintf(stderr, "track_bits: %s\n", error.message);
        return 1;
    }
    print_track(world->track);
    print_land(world);
    world_free(world);
    return 0;
}
