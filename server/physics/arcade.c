#include "physics/arcade.h"

void arcade_step(const Step *step) {
    Fleet *fleet = step->fleet;
    FLEET_EACH (Train, train, fleet) {
        if (!train->wrecked) {
            arcade_control(fleet, train);
        }
        const bool due = !train->motion.prepared ||
                         squad_has_turn(fleet, ID_INDEX(train->id) / SQUAD_SLOTS, CONTROL_TICKS);
        if (!train->motion.asleep && due) {
            survey_train(fleet, train);
            train->motion.prepared = true;
            accident_guard_curve(step, train);
        }
        if (!train->motion.asleep) {
            arcade_constrain(fleet, train);
            contact_watch(step, train);
        }
    }
    contact_resolve(step);
    FLEET_EACH (Train, train, fleet) {
        if (!train->motion.asleep) {
            arcade_move(step, train);
        }
    }
}
