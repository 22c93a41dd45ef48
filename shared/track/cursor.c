#include "track/cursor.h"

Vec3 piece_point(const TrackPiece *piece, double along_m, Vec2 *heading) {
    Vec2 chord = vec2_scale(piece->heading, along_m);
    *heading = piece->heading;
    if (piece->curvature_per_m != 0) {
        // By the chord, not the centre: a gentle arc's centre is too far away to be exact.
        const Vec2 half = vec2_at_angle(piece->curvature_per_m * along_m / 2);
        const Vec2 midway = vec2_rotate(piece->heading, half);
        chord = vec2_scale(midway, 2 * half.y / piece->curvature_per_m);
        *heading = vec2_rotate(midway, half);
    }
    return (Vec3){piece->start.x + chord.x, piece->start.y + chord.y,
                  piece->start.z + piece->gradient * along_m};
}

Vec2 piece_end(const Track *track, const Run *run, uint32_t piece) {
    const TrackPiece *own = &track->pieces.items[piece];
    Vec2 heading;
    return vec3_plan(piece + 1 < run->first_piece + run->piece_count
                         ? own[1].start
                         : piece_point(own, piece_length_m(track, run, piece), &heading));
}

// On a boundary, the piece that a cursor facing this way is entering.
static uint32_t piece_at(const Track *track, const Run *run, double offset_m, Direction facing) {
    uint32_t low = run->first_piece;
    uint32_t high = low + run->piece_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        const double start_m = track->pieces.items[middle].start_m;
        if (start_m < offset_m || (start_m == offset_m && facing == FORWARD)) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

Cursor cursor_at(const Track *track, RunId run, double offset_m, Direction facing) {
    return (Cursor){leg_of(run, facing),
                    facing == FORWARD ? offset_m : track_run(track, run)->length_m - offset_m};
}

double cursor_offset_m(const Track *track, Cursor cursor) {
    return leg_direction(cursor.leg) == FORWARD
               ? cursor.along_m
               : track_leg_length_m(track, cursor.leg) - cursor.along_m;
}

Cursor cursor_reverse(const Track *track, Cursor cursor) {
    return (Cursor){leg_reverse(cursor.leg),
                    track_leg_length_m(track, cursor.leg) - cursor.along_m};
}

LegId track_step(const Track *track, const TrackSettings *settings, LegId leg, TrackMove *move) {
    const LegId next = track_next(track, settings, leg);
    if (ID_IS_NULL(next)) {
        move->stopped = true;
    } else if (ID_IS_NULL(move->trailed) && !track_path_is_set(track, settings, leg, next)) {
        move->trailed = track_leg_end(track, leg);
    }
    return next;
}

TrackMove cursor_move(const Track *track, const TrackSettings *settings, Cursor *cursor,
                      double distance_m) {
    const bool backward = distance_m < 0;
    Cursor moving = backward ? cursor_reverse(track, *cursor) : *cursor;
    TrackMove move = {.moved_m = fabs(distance_m)};
    moving.along_m += move.moved_m;
    for (double length_m; moving.along_m > (length_m = track_leg_length_m(track, moving.leg));) {
        const LegId next = track_step(track, settings, moving.leg, &move);
        if (move.stopped) {
            move.moved_m -= moving.along_m - length_m;
            moving.along_m = length_m;
        } else {
            moving = (Cursor){next, moving.along_m - length_m};
        }
    }
    *cursor = backward ? cursor_reverse(track, moving) : moving;
    move.moved_m = backward ? -move.moved_m : move.moved_m;
    return move;
}

static void turn_with_deck(const Track *track, const TrackSettings *settings, const Run *deck,
                           TrackPose *pose) {
    const Junction *table = track_junction(track, deck->ends[0]);
    const Vec2 turn = vec2_at_angle(settings->angle_rad[table->turntable]);
    const Vec2 arm = vec2_rotate(vec2_subtract(vec3_plan(pose->at), vec3_plan(table->at)), turn);
    pose->at = (Vec3){table->at.x + arm.x, table->at.y + arm.y, pose->at.z};
    pose->heading = vec2_rotate(pose->heading, turn);
}

TrackPose cursor_pose(const Track *track, const TrackSettings *settings, Cursor cursor) {
    const Run *run = track_run(track, leg_run(cursor.leg));
    const double offset_m = cursor_offset_m(track, cursor);
    const double within_m = CLAMP(offset_m, 0, run->length_m);
    const TrackPiece *piece =
        &track->pieces.items[piece_at(track, run, within_m, leg_direction(cursor.leg))];
    TrackPose pose = {.curvature_per_m = piece->curvature_per_m, .gradient = piece->gradient};
    pose.at = piece_point(piece, within_m - piece->start_m, &pose.heading);
    if (offset_m != within_m) {
        const TrackPiece tangent = {pose.at, pose.heading, .gradient = pose.gradient};
        pose.at = piece_point(&tangent, offset_m - within_m, &pose.heading);
    }
    if (run->traits.structure == STRUCTURE_TURNTABLE && settings != NULL) {
        turn_with_deck(track, settings, run, &pose);
    }
    if (leg_direction(cursor.leg) == BACKWARD) {
        pose = (TrackPose){pose.at, vec2_scale(pose.heading, -1), -pose.curvature_per_m,
                           -pose.gradient};
    }
    return pose;
}

double cursor_even_m(const Track *track, Cursor cursor) {
    const Run *run = track_run(track, leg_run(cursor.leg));
    const double offset_m = cursor_offset_m(track, cursor);
    const uint32_t piece = piece_at(track, run, offset_m, leg_direction(cursor.leg));
    const double into_m = offset_m - track->pieces.items[piece].start_m;
    const double left_m =
        leg_direction(cursor.leg) == FORWARD ? piece_length_m(track, run, piece) - into_m : into_m;
    return MAXIMUM(left_m, 0);
}
