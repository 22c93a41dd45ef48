#include "lib/frame/self.h"

#define AHEAD_MAX_TICKS TICK_HZ
#define SIGHT_M (WALKER_SIGHT_M + WALK_MAX_MPS * AHEAD_MAX_TICKS * TICK_S)
#define MENDING_S 0.12 // the time constant with which a wrong guess is put right
#define MEND_MAX_M 6.0
#define ORDER_INTERVAL_S 0.06
#define WISH_TOLERANCE_MPS 0.08
#define FACING_TOLERANCE_RAD (2 * RAD_PER_DEG)
#define STEERING_LASTS_S 0.25

static void remove_move(Prophecy *prophecy, uint32_t index) {
    prophecy->move_count--;
    memmove(&prophecy->moves[index], &prophecy->moves[index + 1],
            (prophecy->move_count - index) * sizeof(Move));
}

static void add_move(Prophecy *prophecy, Move move) {
    if (prophecy->move_count == MOVES_MAX) {
        remove_move(prophecy, 0);
    }
    prophecy->moves[prophecy->move_count++] = move;
}

void self_foresee(Self *self, const Command *command, uint64_t sequence, double now_s) {
    const bool jump = command->kind == COMMAND_JUMP;
    if (jump || command->kind == COMMAND_WALK) {
        const Move move = {jump, jump ? (Stride){0} : person_stride(command), sequence, now_s,
                           TICK_MAX};
        add_move(&self->newest, move);
        add_move(&self->drawn, move);
    } else if (command->kind == COMMAND_VANISH) {
        self->vanishing = true;
        self->vanish_sequence = sequence;
        self->vanished_tick = TICK_MAX;
    }
}

void self_settle(Self *self, uint64_t sequence, bool ok, uint64_t tick, const PlayClock *clock) {
    if (self->vanishing && sequence == self->vanish_sequence) {
        self->vanished_tick = tick;
    }
    for (uint32_t i = 0; i < self->newest.move_count; i++) {
        Move *move = &self->newest.moves[i];
        if (move->sequence != sequence || move->applied_tick != TICK_MAX) {
            continue;
        }
        if (ok) {
            move->applied_tick = tick;
            self->lead_s = (double)tick * TICK_S - move->sent_s - clock->offset_s;
            // A reply that has waited out a broken connection says nothing of the line.
            self->has_lead = fabs(self->lead_s) < AHEAD_MAX_TICKS * TICK_S;
        } else {
            remove_move(&self->newest, i);
        }
        return;
    }
}

void self_forget_moves(Self *self) {
    self->newest.move_count = 0;
    self->vanishing = false;
}

static const RowItem *find_own_row(const Scene *scene, const char *name) {
    const Items rows = scene_items_of(scene, ITEM_PERSON);
    ARRAY_EACH (Item *, item, &rows) {
        if (strcmp(((const RowItem *)*item)->name, name) == 0) {
            return (const RowItem *)*item;
        }
    }
    return NULL;
}

const char *self_observe(Self *self, const Scene *scene, const char *name) {
    Prophecy *prophecy = &self->newest;
    const RowItem *row = find_own_row(scene, name);
    const Walker walker = person_from_row(row);
    const bool is_rescued = prophecy->on_foot && walker.placings != prophecy->walker.placings &&
                            walker.cause != PLACED_BY_CHOICE;
    prophecy->on_foot = row != NULL;
    prophecy->walker = walker;
    prophecy->tick = scene->tick;
    while (prophecy->move_count > 0 && prophecy->moves[0].applied_tick < scene->tick) {
        remove_move(prophecy, 0);
    }
    self->vanishing &= scene->tick <= self->vanished_tick;
    if (!is_rescued) {
        return NULL;
    }
    return walker.cause == PLACED_AFTER_FALL
               ? "You missed the jump, and are safe beside the track."
               : "A train ran into you. You are safe beside the track.";
}

// False if the walker's own vehicle is not drawn.
static bool look_round(const Composer *composer, const Walker *walker, Carriers *carriers) {
    Carrier own;
    if (walker->on != 0 && !frame_find_carrier(composer, walker->on, &own)) {
        return false;
    }
    const Vec2 place = vec3_plan(carrier_to_world(walker->on != 0 ? &own : NULL, walker->at));
    carriers->count = 0;
    ARRAY_EACH (const rh_vehicle, vehicle, &composer->vehicles) {
        if (vehicle->id == walker->on ||
            vec2_distance(place, (Vec2){vehicle->body.x, vehicle->body.y}) <
                vehicle->length_m / 2 + SIGHT_M) {
            ARRAY_PUSH(carriers, frame_carrier(composer, vehicle));
        }
    }
    return true;
}

static double move_tick(const Prophecy *prophecy, const Move *move) {
    return move->applied_tick != TICK_MAX ? (double)move->applied_tick
                                          : (move->sent_s + prophecy->offset_s) * TICK_HZ;
}

// Makes the moves from `next` on that are due by a tick, and returns the first that is not.
static uint32_t make_moves(const Prophecy *prophecy, uint32_t next, double tick, Walker *walker,
                           const Carriers *carriers) {
    for (; next < prophecy->move_count && move_tick(prophecy, &prophecy->moves[next]) <= tick;
         next++) {
        const Move *move = &prophecy->moves[next];
        if (move->jump) {
            walker_jump(walker);
        } else {
            walker_set_stride(walker, carriers_find(carriers, walker->on), move->stride);
        }
    }
    return next;
}

// The vehicles stay as they are drawn, so whether a train hits someone is left to the server.
static bool predict(Self *self, const Situation *situation, const Prophecy *prophecy,
                    rh_person *person) {
    Walker *walker = &self->walker;
    Carriers *carriers = &self->carriers;
    *walker = prophecy->walker;
    if (!prophecy->on_foot || !look_round(situation->composer, walker, carriers)) {
        return false;
    }
    const Surroundings around = {composer_ground(situation->composer, situation->atlas), carriers};
    const double ticks =
        CLAMP((situation->now_s + prophecy->offset_s) * TICK_HZ - (double)prophecy->tick, 0,
              AHEAD_MAX_TICKS);
    uint32_t moves = 0;
    double speed_mps = 0;
    for (uint32_t i = 0; i < (uint32_t)ceil(ticks); i++) {
        moves = make_moves(prophecy, moves, (double)(prophecy->tick + i) + 0.5, walker, carriers);
        Walker before = *walker;
        walker_step(walker, &around);
        if (walker->placings != before.placings) {
            *walker = before;
            break;
        }
        if (walker->on != before.on) {
            link_cross(&before, carriers_find(carriers, before.on),
                       carriers_find(carriers, walker->on));
        }
        speed_mps = vec2_distance(vec3_plan(before.at), vec3_plan(walker->at)) * TICK_HZ;
        if (ticks < i + 1) {
            walker->at = vec3_between(before.at, walker->at, ticks - i);
        }
    }
    *person = frame_person(situation->name, walker, carriers_find(carriers, walker->on), speed_mps);
    make_moves(prophecy, moves, INFINITY, walker, carriers);
    return true;
}

// What a newer prophecy changes is not shown at once, but fades in.
static void mend(Self *self, const rh_person *old, rh_person *person, double elapsed_s) {
    const double kept = exp(-fmax(elapsed_s, 0) / MENDING_S);
    Vec3 *error = &self->error_m;
    *error = (Vec3){(error->x + old->x - person->x) * kept, (error->y + old->y - person->y) * kept,
                    (error->z + old->z - person->z) * kept};
    if (hypot(vec2_length(vec3_plan(*error)), error->z) > MEND_MAX_M) {
        *error = (Vec3){0};
    }
    person->x += error->x;
    person->y += error->y;
    person->z += error->z;
}

bool self_draw(Self *self, const Situation *situation, rh_person *person) {
    const double time_s = situation->now_s;
    if (!self->newest.on_foot) {
        self->drawn.on_foot = self->is_drawn = false;
        return false;
    }
    self->newest.offset_s =
        situation->clock->offset_s + (self->has_lead ? self->lead_s : situation->round_trip_s);
    rh_person old;
    const bool was_drawn = predict(self, situation, &self->drawn, &old);
    self->is_drawn = predict(self, situation, &self->newest, person);
    // One who is thrown from a moving train must not be left behind by degrees.
    if (was_drawn && self->is_drawn &&
        (self->newest.walker.placings == self->drawn.walker.placings ||
         self->newest.walker.cause == PLACED_BY_CHOICE)) {
        mend(self, &old, person, time_s - self->drawn_s);
    } else {
        self->error_m = (Vec3){0};
    }
    self->drawn = self->newest;
    self->drawn_s = time_s;
    person->is_self = true;
    if (time_s < self->steered_until_s) {
        person->heading_deg = self->heading_deg;
    }
    return self->is_drawn;
}

bool self_steer(Self *self, Vec2 velocity_mps, double heading_deg, double now_s, bool may_send,
                Stride *stride) {
    if (!self->is_drawn || !self->newest.on_foot || self->vanishing ||
        !isfinite(vec2_length(velocity_mps) + heading_deg)) {
        return false;
    }
    const Vec2 facing = vec2_at_angle((90 - fmod(heading_deg, 360)) * RAD_PER_DEG);
    self->heading_deg = heading_degrees(facing);
    self->steered_until_s = now_s + STEERING_LASTS_S;

    const Carrier *own = carriers_find(&self->carriers, self->walker.on);
    *stride = stride_from_world(own, velocity_mps, facing);
    Walker wanted = self->walker;
    walker_set_stride(&wanted, own, *stride);
    const bool starts_or_stops = (vec2_length(wanted.wish_mps) < SPEED_STEP_MPS) !=
                                 (vec2_length(self->walker.wish_mps) < SPEED_STEP_MPS / 2);
    const bool turns =
        vec2_distance(wanted.wish_mps, self->walker.wish_mps) > WISH_TOLERANCE_MPS ||
        fabs(vec2_turn(vec2_at_angle(wanted.facing_rad), vec2_at_angle(self->walker.facing_rad))) >
            FACING_TOLERANCE_RAD;
    const bool sends = may_send && (starts_or_stops || turns) &&
                       now_s >= self->ordered_s + ORDER_INTERVAL_S / (starts_or_stops ? 2 : 1);
    if (sends) {
        self->walker = wanted;
        self->ordered_s = now_s;
    }
    return sends;
}
