#include "physics/arcade.h"

void arcade_step(const Step *step) {
    Fleet *fleet = step->fleet;
    FLEET_EACH (Train, train, fleet) {
        if (!train->wrecked) {
            arcade_control(fleet, train);
        }
        if (!train->motion.asleep && control_is_due(fleet, train)) {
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
