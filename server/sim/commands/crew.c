// The players whom a driver lets work on their train.
#include "sim/commands/handlers.h"
#include "sim/state/seats.h"

#define CREW_MAX 16

static json_t *crew_json(const Sim *sim, ActorId driver) {
    json_t *names = json_array();
    ARRAY_EACH (const Hand, hand, &sim->hands) {
        if (ID_EQUAL(hand->driver, driver)) {
            json_array_append_new(names, json_string(hand->name));
        }
    }
    return names;
}

static bool sign_on(const Request *request, const char *name) {
    Hand hand = {.driver = request->actor->id};
    if (!text_store(hand.name, sizeof hand.name, name)) {
        return FAIL(request->error, "bad_argument", "no player has so long a name");
    }
    uint32_t count = 0;
    ARRAY_EACH (const Hand, other, &request->sim->hands) {
        count += ID_EQUAL(other->driver, hand.driver);
    }
    if (count == CREW_MAX) {
        return FAIL(request->error, "crew_full", "a crew has %d players at most", CREW_MAX);
    }
    ARRAY_PUSH(&request->sim->hands, hand);
    return true;
}

bool do_crew(const Request *request) {
    Sim *sim = request->sim;
    const char *name = command_text(request->command, 0);
    const Hand *hand = hand_of(sim, request->actor->id, name);
    const bool on = command_is_on(request->command, 1);
    if (request_own_train(request) == NULL || (on && hand == NULL && !sign_on(request, name))) {
        return false;
    }
    if (!on && hand != NULL) {
        const size_t index = (size_t)(hand - sim->hands.items);
        ARRAY_REMOVE(&sim->hands, index, 1);
    }
    json_object_set_new(request->reply, "crew", crew_json(sim, request->actor->id));
    return true;
}
