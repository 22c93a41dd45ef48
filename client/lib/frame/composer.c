#include "lib/frame/composer.h"

#include "lib/frame/moment.h"
#include "world/dents.h"

_Static_assert(sizeof(rh_dents) == sizeof(Dents), "the installed header must agree with dents.h");

#define HOLD_MAX_M 0.5   // a guess that was further out than this is better corrected than kept
#define HOLD_MAX_S 2.0   // or that a creeping train would take longer to make up
#define HOLD_PAUSE_S 0.5 // after a longer pause between frames, a train may really have gone back

Composer *composer_create(const World *world) {
    Composer *composer = NEW(Composer, 1);
    composer->world = world;
    composer->districts = shown_districts_make(world);
    return composer;
}

static void clear_drawn(DrawnTrains *trains) {
    ARRAY_EACH (Drawn, drawn, trains) {
        item_release(drawn->item);
    }
    trains->count = 0;
}

Ground *composer_ground(Composer *composer, Atlas *atlas) {
    composer->ground =
        composer->ground != NULL ? composer->ground : ground_create(composer->world, atlas);
    return composer->ground;
}

void composer_clear_people(Composer *composer) {
    ARRAY_EACH (Item *, row, &composer->named) {
        item_release(*row);
    }
    composer->named.count = composer->people.count = 0;
}

void composer_free(Composer *composer) {
    if (composer == NULL) {
        return;
    }
    shown_districts_free(&composer->districts);
    clear_drawn(&composer->drawn);
    ARRAY_FREE(&composer->drawn);
    ARRAY_FREE(&composer->drawn_before);
    ARRAY_FREE(&composer->trains);
    ARRAY_FREE(&composer->vehicles);
    ARRAY_FREE(&composer->dents);
    ARRAY_FREE(&composer->platforms);
    composer_clear_people(composer);
    ARRAY_FREE(&composer->people);
    ARRAY_FREE(&composer->named);
    ground_free(composer->ground);
    ARRAY_FREE(&composer->saved);
    trail_free(&composer->trail);
    free(composer);
}

static double gap_m(const Moment *moment, uint32_t index) {
    const int32_t from = moment->earlier->gaps[index];
    return (from + (moment->later->gaps[index] - from) * moment->share) * GAP_STEP_M;
}

static void borrow_switch(Composer *composer, LegId from, LegId to) {
    uint8_t *choice = &composer->districts.settings.choice[ID_INDEX(from)];
    ARRAY_PUSH(&composer->saved, (SavedChoice){from, *choice});
    *choice = (uint8_t)track_exit_index(composer->world->track, from, to);
}

// The earlier trail moves along the path that the later one shows, however the switches lie.
static void lay_trail(Composer *composer, const Moment *moment) {
    const TrainItem *train = moment->earlier;
    double length_m = 0;
    for (uint32_t i = 0; i < train->lineup->count; i++) {
        length_m += world_stock(composer->world, train->lineup->vehicles[i].stock)->shape.length_m +
                    gap_m(moment, i);
    }
    const LegId *legs = moment->later->legs;
    for (uint32_t i = 1; i < moment->later->leg_count; i++) {
        borrow_switch(composer, legs[i], legs[i - 1]);
        borrow_switch(composer, leg_reverse(legs[i - 1]), leg_reverse(legs[i]));
    }
    Trail *trail = &composer->trail;
    trail->legs.count = 0;
    ARRAY_APPEND(&trail->legs, train->legs, train->leg_count);
    trail->front_m = (double)train->front * TRAVEL_STEP_M;
    trail_move(trail, composer->world->track, &composer->districts.settings, moment->moved_m,
               fmax(length_m, 0.1));
    while (composer->saved.count > 0) {
        const SavedChoice saved = composer->saved.items[--composer->saved.count];
        composer->districts.settings.choice[ID_INDEX(saved.leg)] = saved.choice;
    }
}

static rh_pose pose_of(Vec3 at, Vec2 heading, double gradient) {
    return (rh_pose){at.x, at.y, at.z, heading_degrees(heading), gradient};
}

static void draw_vehicles(Composer *composer, const Moment *moment) {
    const Lineup *lineup = moment->earlier->lineup;
    Layout layout =
        layout_begin(composer->world->track, &composer->districts.settings, &composer->trail);
    double speed_mps = moment->speed_mps;
    for (uint32_t i = 0; i < lineup->count; i++) {
        const LineupVehicle *vehicle = &lineup->vehicles[i];
        const Stock *stock = world_stock(composer->world, vehicle->stock);
        const VehiclePose pose = layout_next(&layout, stock->shape, gap_m(moment, i));
        const TrackPose *bogies = pose.bogies;
        ARRAY_PUSH(&composer->vehicles,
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

static void draw_train(Composer *composer, const Playback *playback, const TrainItem *train,
                       const Drawn *before) {
    Moment moment = moment_of_train(playback, train);
    // After a rollback, the last frame may be from a time that is still to come.
    const double since_s = playback->clock.shown_s - composer->frame.time_s;
    if (before != NULL && item_continues(before->item, &train->item) && since_s >= 0 &&
        since_s < HOLD_PAUSE_S) {
        hold_back(before, &moment);
    }
    lay_trail(composer, &moment);
    draw_vehicles(composer, &moment);
    const TrainItem *earlier = moment.earlier;
    const Lineup *lineup = earlier->lineup;
    ARRAY_PUSH(&composer->trains,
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
    ARRAY_PUSH(&composer->drawn, (Drawn){item_retain((Item *)&earlier->item),
                                         (double)earlier->travel * TRAVEL_STEP_M + moment.moved_m});
}

static void draw_dents(Composer *composer, const Scene *scene) {
    composer->dents.count = 0;
    if (scene_items_of(scene, ITEM_DENTS).count == 0) {
        return;
    }
    ARRAY_RESERVE(&composer->dents, composer->vehicles.count); // so that none moves
    ARRAY_EACH (rh_vehicle, vehicle, &composer->vehicles) {
        const Item *row = vehicle->damage > 0 ? scene_find(scene, ITEM_DENTS, vehicle->id) : NULL;
        if (row == NULL) {
            continue;
        }
        rh_dents *dents = &composer->dents.items[composer->dents.count++];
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

void composer_draw(Composer *composer, const Playback *playback) {
    shown_districts_update(&composer->districts, playback);
    DrawnTrains before = composer->drawn;
    composer->drawn = composer->drawn_before;
    composer->trains.count = 0;
    composer->vehicles.count = 0;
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
        draw_train(composer, playback, (const TrainItem *)*item,
                   was_drawn ? &before.items[at] : NULL);
    }
    clear_drawn(&before);
    composer->drawn_before = before;

    const rh_vehicle *vehicles = composer->vehicles.items;
    ARRAY_EACH (rh_train, train, &composer->trains) {
        train->vehicles = vehicles;
        vehicles += train->vehicle_count;
    }
    const Scene *scene = playback_current(playback);
    draw_dents(composer, scene);
    life_draw_loads(composer->vehicles.items, composer->vehicles.count, scene);
    life_draw_platforms(&composer->platforms, composer->world, scene);
    composer->frame = (rh_frame){.time_s = playback->clock.shown_s,
                                 .trains = composer->trains.items,
                                 .train_count = composer->trains.count,
                                 .sky = sky_of(scene, playback->clock.shown_s),
                                 .platforms = composer->platforms.items,
                                 .platform_count = composer->platforms.count};
    composer->has_frame = true;
}
