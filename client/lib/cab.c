#include "lib/cab.h"

static void forecast(rh_client *client, Dial dial, double value, uint64_t sequence) {
    client->forecasts[dial] = (Forecast){true, (int32_t)lround(value), sequence, TICK_MAX};
}

static void move_by_hand(rh_client *client, Dial dial, double value, uint64_t sequence) {
    forecast(client, dial, value, sequence);
    forecast(client, DIAL_CRUISING, false, sequence);
}

void cab_foresee(rh_client *client, const Command *command, uint64_t sequence) {
    const double number = command->count > 0 ? command->arguments[0].number : 0;
    switch (command->kind) {
    case COMMAND_THROTTLE:
        move_by_hand(client, DIAL_THROTTLE, number * LEVER_STEPS, sequence);
        break;
    case COMMAND_BRAKE:
        move_by_hand(client, DIAL_BRAKE, number * LEVER_STEPS, sequence);
        forecast(client, DIAL_EMERGENCY, false, sequence);
        break;
    case COMMAND_LOCO_BRAKE:
        move_by_hand(client, DIAL_LOCO_BRAKE, number * LEVER_STEPS, sequence);
        break;
    case COMMAND_DYNAMIC:
        move_by_hand(client, DIAL_DYNAMIC_BRAKE, number * LEVER_STEPS, sequence);
        break;
    case COMMAND_REVERSER:
        move_by_hand(client, DIAL_REVERSER,
                     text_is_keyword(command_text(command, 0), "forward") -
                         text_is_keyword(command_text(command, 0), "reverse"),
                     sequence);
        break;
    case COMMAND_EMERGENCY:
        move_by_hand(client, DIAL_EMERGENCY, true, sequence);
        forecast(client, DIAL_THROTTLE, 0, sequence);
        break;
    case COMMAND_HORN:
        forecast(client, DIAL_HORN, true, sequence);
        break;
    case COMMAND_SPEED:
        forecast(client, DIAL_DESIRED_SPEED, number / KMH_PER_MPS / SPEED_STEP_MPS, sequence);
        forecast(client, DIAL_CRUISING, true, sequence);
        forecast(client, DIAL_EMERGENCY, false, sequence);
        break;
    default:
        break;
    }
}

void cab_settle(rh_client *client, uint64_t sequence, bool ok, uint64_t tick) {
    for (uint32_t i = 0; i < DIAL_COUNT; i++) {
        Forecast *each = &client->forecasts[i];
        if (each->active && each->sequence == sequence) {
            each->active = ok;
            each->applied_tick = tick;
        }
    }
}

void cab_take_seat(rh_client *client, const char *train) {
    text_store(client->seat, sizeof client->seat, train);
    free(client->ahead);
    client->ahead = NULL;
}

const char *rh_client_seat(const rh_client *client) {
    return client->seat[0] != '\0' ? client->seat : NULL;
}

bool rh_client_cab(const rh_client *client, rh_cab *cab) {
    if (rh_client_seat(client) == NULL) {
        return false;
    }
    static const Scene none = {0};
    const Scene *scene =
        client->playback.scenes.count > 0 ? &ARRAY_LAST(&client->playback.scenes) : &none;
    const Items cabs = scene_items_of(scene, ITEM_CAB);
    const RowItem *row = cabs.count > 0 ? (const RowItem *)cabs.items[0] : NULL;
    const TrainItem *train =
        row != NULL ? (const TrainItem *)scene_find(scene, ITEM_TRAIN, row->item.number) : NULL;
    int32_t dials[DIAL_COUNT];
    for (uint32_t i = 0; i < DIAL_COUNT; i++) {
        const Forecast *each = &client->forecasts[i];
        dials[i] = each->active && scene->tick <= each->applied_tick
                       ? each->value
                       : (int32_t)row_within(row, i, -SPEED_MAX, SPEED_MAX);
    }
    *cab = (rh_cab){
        .throttle = (double)dials[DIAL_THROTTLE] / LEVER_STEPS,
        .brake = (double)dials[DIAL_BRAKE] / LEVER_STEPS,
        .loco_brake = (double)dials[DIAL_LOCO_BRAKE] / LEVER_STEPS,
        .dynamic_brake = (double)dials[DIAL_DYNAMIC_BRAKE] / LEVER_STEPS,
        .reverser = dials[DIAL_REVERSER],
        .emergency = dials[DIAL_EMERGENCY] != 0,
        .horn = dials[DIAL_HORN] != 0,
        .has_desired_speed = dials[DIAL_CRUISING] != 0,
        .desired_speed_mps = dials[DIAL_DESIRED_SPEED] * SPEED_STEP_MPS,
        .protection_braking = dials[DIAL_PROTECTING] != 0,
        .speed_mps = train != NULL ? train->speed * SPEED_STEP_MPS : 0,
    };
    return true;
}

const char *rh_client_ahead(rh_client *client) {
    client->interest_is_stale |= !client->interest.ahead;
    client->interest.ahead = true;
    return client->ahead;
}
