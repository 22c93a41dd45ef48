#include "lib/stage.h"

#include "world/dents.h"

_Static_assert(sizeof(rh_dents) == sizeof(Dents), "the installed header must agree with dents.h");

#define HOLD_MAX_M 0.5   // a guess that was further out than this is better corrected than kept
#define HOLD_MAX_S 2.0   // or that a creeping train would take longer to make up
#define HOLD_PAUSE_S 0.5 // after a longer pause between frames, a train may really have gone back

Stage *stage_create(const World *world) {
    Stage *stage = NEW(Stage, 1);
    stage->world = world;
    // All at 0, as the districts have it, and not as a new world's turntables are.
    stage->settings = (TrackSettings){NEW(uint8_t, track_leg_count(world->track)),
                                      NEW(double, world->track->turntables.count)};
    stage->aspects = NEW(uint8_t, world->signals.count);
    return stage;
}

static void clear_drawn(DrawnTrains *trains) {
    ARRAY_EACH (Drawn, drawn, trains) {
        item_release(drawn->item);
    }
    trains->count = 0;
}

Ground *stage_ground(Stage *stage, Atlas *atlas) {
    stage->ground = stage->ground != NULL ? stage->ground : ground_create(stage->world, atlas);
    return stage->ground;
}

void stage_clear_people(Stage *stage) {
    ARRAY_EACH (Item *, row, &stage->named) {
        item_release(*row);
    }
    stage->named.count = stage->people.count = 0;
}

void stage_free(Stage *stage) {
    if (stage == NULL) {
        return;
    }
    track_settings_free(&stage->settings);
    free(stage->aspects);
    scene_free(&stage->districts);
    clear_drawn(&stage->drawn);
    ARRAY_FREE(&stage->drawn);
    ARRAY_FREE(&stage->drawn_before);
    ARRAY_FREE(&stage->trains);
    ARRAY_FREE(&stage->vehicles);
    ARRAY_FREE(&stage->dents);
    stage_clear_people(stage);
    ARRAY_FREE(&stage->people);
    ARRAY_FREE(&stage->named);
    ground_free(stage->ground);
    ARRAY_FREE(&stage->saved);
    trail_free(&stage->trail);
    free(stage);
}

static double gap_m(const Moment *moment, uint32_t index) {
    const int32_t from = moment->earlier->gaps[index];
    return (from + (moment->later->gaps[index] - from) * moment->share) * GAP_STEP_M;
}

static void borrow_switch(Stage *stage, LegId from, LegId to) {
    uint8_t *choice = &stage->settings.choice[ID_INDEX(from)];
    ARRAY_PUSH(&stage->saved, (SavedChoice){from, *choice});
    *choice = (uint8_t)track_exit_index(stage->world->track, from, to);
}

// The earlier trail moves along the way that the later one shows, however the switches lie.
static void lay_trail(Stage *stage, const Moment *moment) {
    const TrainItem *train = moment->earlier;
    double length_m = 0;
    for (uint32_t i = 0; i < train->lineup->count; i++) {
        length_m += world_stock(stage->world, train->lineup->vehicles[i].stock)->shape.length_m +
                    gap_m(moment, i);
    }
    const LegId *legs = moment->later->legs;
    for (uint32_t i = 1; i < moment->later->leg_count; i++) {
        borrow_switch(stage, legs[i], legs[i - 1]);
        borrow_switch(stage, leg_reverse(legs[i - 1]), leg_reverse(legs[i]));
    }
    Trail *trail = &stage->trail;
    trail->legs.count = 0;
    ARRAY_APPEND(&trail->legs, train->legs, train->leg_count);
    trail->front_m = (double)train->front * TRAVEL_STEP_M;
    trail_move(trail, stage->world->track, &stage->settings, moment->moved_m, fmax(length_m, 0.1));
    while (stage->saved.count > 0) {
        const SavedChoice saved = stage->saved.items[--stage->saved.count];
        stage->settings.choice[ID_INDEX(saved.leg)] = saved.choice;
    }
}

static rh_pose pose_of(Vec3 at, Vec2 heading, double gradient) {
    return (rh_pose){at.x, at.y, at.z, heading_degrees(heading), gradient};
}

static void draw_vehicles(Stage *stage, const Moment *moment) {
    const Lineup *lineup = moment->earlier->lineup;
    Layout layout = layout_begin(stage->world->track, &stage->settings, &stage->trail);
    double speed_mps = moment->speed_mps;
    for (uint32_t i = 0; i < lineup->count; i++) {
        const LineupVehicle *vehicle = &lineup->vehicles[i];
        const Stock *stock = world_stock(stage->world, vehicle->stock);
        const VehiclePose pose = layout_next(&layout, stock->shape, gap_m(moment, i));
        const TrackPose *bogies = pose.bogies;
        ARRAY_PUSH(&stage->vehicles,
                   (rh_vehicle){
                       .id = vehicle->id,
                       .stock = stock->name,
                       .flipped = vehicle->flipped,
                       .body = pose_of(pose.centre, pose.heading, pose.gradient),
                       .bogies = {pose_of(bogies[0].at, bogies[0].heading, bogies[0].gradient),
                                  pose_of(bogies[1].at, bogies[1].heading, bogies[1].gradient)},
                       .length_m = stock->shape.length_m,
                       .gap_m = gap_m(moment, i),
                       .speed_mps = speed_mps,
                       .damage = (double)vehicle->damage / DAMAGE_STEPS,
                   });
        if (moment->past_s > 0) {
            speed_mps -=
                (moment->later->gaps[i] - moment->past->gaps[i]) * GAP_STEP_M / moment->past_s;
        }
    }
}

// News that puts a moving train a little behind where it was drawn makes it wait, not jump back.
static void hold_back(const Drawn *before, Moment *moment) {
    const double start_m = (double)moment->earlier->travel * TRAVEL_STEP_M;
    const double back_m = before->travel_m - (start_m + moment->moved_m);
    const bool one_way = (int64_t)moment->earlier->speed * moment->later->speed >= 0;
    if (one_way && back_m * moment->speed_mps > 0 && fabs(back_m) < HOLD_MAX_M) {
        const double most_m = fabs(moment->speed_mps) * HOLD_MAX_S;
        moment->moved_m += CLAMP(back_m, -most_m, most_m);
    }
}

static void draw_train(Stage *stage, const Playback *playback, const TrainItem *train,
                       const Drawn *before) {
    Moment moment = playback_moment(playback, train);
    if (before != NULL && item_continues(before->item, &train->item) &&
        playback->clock.shown_s - stage->frame.time_s < HOLD_PAUSE_S) {
        hold_back(before, &moment);
    }
    lay_trail(stage, &moment);
    draw_vehicles(stage, &moment);
    const TrainItem *earlier = moment.earlier;
    const Lineup *lineup = earlier->lineup;
    ARRAY_PUSH(&stage->trains,
               (rh_train){
                   .id = lineup->name,
                   .driver = lineup->driver[0] != '\0' ? lineup->driver : NULL,
                   .speed_mps = moment.speed_mps,
                   .odometer_m = (double)earlier->odometer * TRAVEL_STEP_M + fabs(moment.moved_m),
                   .vehicle_count = lineup->count,
                   .direction = earlier->signs.backward ? -1 : 1,
                   .throttle = (double)earlier->signs.power / POWER_STEPS,
                   .brake = (double)earlier->signs.braking / BRAKING_STEPS,
                   .horn = earlier->signs.horn,
               });
    ARRAY_PUSH(&stage->drawn, (Drawn){item_retain((Item *)&earlier->item),
                                      (double)earlier->travel * TRAVEL_STEP_M + moment.moved_m});
}

static void draw_dents(Stage *stage, const Scene *scene) {
    stage->dents.count = 0;
    if (scene_items_of(scene, ITEM_DENTS).count == 0) {
        return;
    }
    ARRAY_RESERVE(&stage->dents, stage->vehicles.count); // so that none moves
    ARRAY_EACH (rh_vehicle, vehicle, &stage->vehicles) {
        const Item *row = vehicle->damage > 0 ? scene_find(scene, ITEM_DENTS, vehicle->id) : NULL;
        if (row == NULL) {
            continue;
        }
        rh_dents *dents = &stage->dents.items[stage->dents.count++];
        for (uint32_t i = 0; i < 3 * RH_DENT_POINTS; i++) {
            dents->steps[i / 3][i % 3] =
                (int8_t)row_within((const RowItem *)row, i, INT8_MIN, INT8_MAX);
        }
        vehicle->dents = dents;
    }
}

static rh_sky sky_of(const Scene *scene, double time_s) {
    const RowItem *row = (const RowItem *)scene_find(scene, ITEM_SKY, 0);
    return (rh_sky){
        .time_of_day_s = fmod((double)row_within(row, SKY_START, 0, DAY_S) + time_s, DAY_S),
        .cloud = (double)row_within(row, SKY_CLOUD, 0, WEATHER_STEPS) / WEATHER_STEPS,
        .fog = (double)row_within(row, SKY_FOG, 0, WEATHER_STEPS) / WEATHER_STEPS,
        .rain = (double)row_within(row, SKY_RAIN, 0, WEATHER_STEPS) / WEATHER_STEPS,
    };
}

void stage_draw(Stage *stage, const Playback *playback) {
    stage_set_marks(stage, playback);
    DrawnTrains before = stage->drawn;
    stage->drawn = stage->drawn_before;
    stage->trains.count = 0;
    stage->vehicles.count = 0;
    uint32_t at = 0;
    ARRAY_EACH (Item *, item, &playback_current(playback)->items) {
        if ((*item)->kind != ITEM_TRAIN) {
            break;
        }
        while (at < before.count && before.items[at].item->number < (*item)->number) {
            at++;
        }
        const bool was_drawn =
            at < before.count && before.items[at].item->number == (*item)->number;
        draw_train(stage, playback, (const TrainItem *)*item, was_drawn ? &before.items[at] : NULL);
    }
    clear_drawn(&before);
    stage->drawn_before = before;

    const rh_vehicle *vehicles = stage->vehicles.items;
    ARRAY_EACH (rh_train, train, &stage->trains) {
        train->vehicles = vehicles;
        vehicles += train->vehicle_count;
    }
    draw_dents(stage, playback_current(playback));
    stage->frame = (rh_frame){.time_s = playback->clock.shown_s,
                              .trains = stage->trains.items,
                              .train_count = stage->trains.count,
                              .sky = sky_of(playback_current(playback), playback->clock.shown_s)};
    stage->has_frame = true;
}
