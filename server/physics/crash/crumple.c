#include "physics/crash/crumple.h"

#include "physics/crash/frame.h"

#define SHOW_TICKS 15  // between the shapes that players see of a frame still running
#define PASSED_ON 0.5  // of a blow's energy, from each vehicle to the next
#define FELT_SHARE 0.8 // of each next vehicle's mass, since the buffers between give first

double crumple_felt_mass_kg(const Fleet *fleet, const Train *train, uint32_t vehicle) {
    double ahead_kg = 0;
    double behind_kg = 0;
    for (uint32_t i = train->first; i < vehicle; i++) {
        ahead_kg = (ahead_kg + fleet_laden(fleet, i).mass_kg) * FELT_SHARE;
    }
    for (uint32_t i = train_last(train); i > vehicle; i--) {
        behind_kg = (behind_kg + fleet_laden(fleet, i).mass_kg) * FELT_SHARE;
    }
    return ahead_kg + fleet_laden(fleet, vehicle).mass_kg + behind_kg;
}

static void show_frame(Fleet *fleet, Train *train, uint32_t vehicle, Damage *damage) {
    damage->dents = frame_dents(damage->frame, fleet_stock(fleet, vehicle));
    fleet->vehicles.damage[vehicle] = damage->frame->harm;
    train->dents_revision++;
}

static void end_frame(Fleet *fleet, Train *train, uint32_t vehicle, Damage *damage) {
    show_frame(fleet, train, vehicle, damage);
    free(damage->frame);
    damage->frame = NULL;
}

// `from` is in the train's axes. A frame that is still running is first run to its end.
static bool strike(Fleet *fleet, Train *train, uint32_t vehicle, Vec2 from, double energy_j) {
    const Stock *stock = fleet_stock(fleet, vehicle);
    from = vec2_scale(from, fleet->vehicles.flipped[vehicle] ? -1 : 1);
    Blow blow = {from.x > 0 ? FACE_FRONT : FACE_REAR, from.x, energy_j};
    if (fabs(from.y) > VEHICLE_WIDTH_M / 2) {
        blow.face = from.y > 0 ? FACE_LEFT : FACE_RIGHT;
    }
    if (!frame_would_dent(stock, blow)) {
        return false;
    }
    Damage *damage = damages_add(&fleet->damages, fleet->vehicles.id[vehicle]);
    if (damage->frame != NULL) {
        while (frame_step(damage->frame, stock)) {
        }
        end_frame(fleet, train, vehicle, damage);
    }
    damage->frame = frame_create(stock, damage, blow);
    damage->frame->harm = fleet->vehicles.damage[vehicle];
    return true;
}

void crumple_begin(Fleet *fleet, Train *train, Impact impact) {
    const double own_j = impact.energy_j * (1 - PASSED_ON);
    if (!strike(fleet, train, impact.vehicle, impact.from, own_j)) {
        return;
    }
    double energy_j = own_j * PASSED_ON;
    for (uint32_t i = impact.vehicle + 1;
         i <= train_last(train) && strike(fleet, train, i, (Vec2){1, 0}, energy_j); i++) {
        energy_j *= PASSED_ON;
    }
    energy_j = own_j * PASSED_ON;
    for (uint32_t i = impact.vehicle;
         i > train->first && strike(fleet, train, i - 1, (Vec2){-1, 0}, energy_j); i--) {
        energy_j *= PASSED_ON;
    }
    squad_put(&fleet_squad(fleet, ID_INDEX(train->id))->crumpling, ID_INDEX(train->id), true);
}

// Says whether any frame is still running.
static bool crumple_train(Fleet *fleet, Train *train) {
    bool running = false;
    for (uint32_t i = train->first; i < train->first + train->count; i++) {
        Damage *damage = damages_find(&fleet->damages, fleet->vehicles.id[i]);
        if (damage == NULL || damage->frame == NULL) {
            continue;
        }
        if (!frame_step(damage->frame, fleet_stock(fleet, i))) {
            end_frame(fleet, train, i, damage);
            continue;
        }
        running = true;
        if (damage->frame->ticks % SHOW_TICKS == 1) {
            show_frame(fleet, train, i, damage);
        }
    }
    return running;
}

void crumple_step(Fleet *fleet) {
    for (uint32_t number = 0; fleet->damages.count > 0 && number < fleet->squads.count; number++) {
        Squad *squad = &fleet->squads.items[number];
        for (SquadBits left = squad->crumpling; left != 0;) {
            const uint32_t slot = squad_pop(&left, number);
            squad_put(&squad->crumpling, slot, crumple_train(fleet, &fleet->trains.items[slot]));
        }
    }
}
